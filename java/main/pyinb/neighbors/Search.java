package pyinb.neighbors;

import pyinb.data.Table;

/** Finds the training rows nearest to other rows. Any number of threads may ask. */
public interface Search {
  /** For each query, its k nearest rows and all that tie with the last of them. */
  Neighbours[] nearest(Table queries, int k);
}
