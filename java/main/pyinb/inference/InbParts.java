package pyinb.inference;

import java.util.function.Function;
import pyinb.bayes.Learner;
import pyinb.data.Table;
import pyinb.neighbors.Search;

/** The choices that make an INB, apart from k. */
public final class InbParts {
  final Learner learner;
  final Function<Table, Search> searcher;
  final boolean online;

  public InbParts(Learner learner, Function<Table, Search> searcher, boolean online) {
    this.learner = learner;
    this.searcher = searcher;
    this.online = online;
  }
}
