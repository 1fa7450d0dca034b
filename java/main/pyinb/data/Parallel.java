package pyinb.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Loops that use all cores and stop when the calling thread is interrupted. Each task writes its
 * own results, so they never depend on the number of threads. A loop inside a task runs on that
 * task's thread.
 */
public final class Parallel {
  /** The system property that limits the number of threads. */
  public static final String THREADS = "pyinb.threads";

  /** Below about this many simple steps, waking a thread takes longer than the work. */
  private static final long WORTH_A_THREAD = 50_000;

  /** A wait that is shorter than this is not worth sleeping through. */
  private static final long NANOS_TO_WAKE = 100_000;

  private static final ThreadLocal<Parallel> ENCLOSING = new ThreadLocal<>();
  private static final ExecutorService HELPERS = Executors.newCachedThreadPool(Parallel::daemon);

  private final int count;
  private final IntConsumer task;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  private Parallel(int count, IntConsumer task) {
    this.count = count;
    this.task = task;
  }

  /** Work on the rows from {@code from} up to {@code to}. */
  public interface RangeTask {
    void run(int from, int to);
  }

  public static void forEach(int count, IntConsumer task) {
    forEach(count, WORTH_A_THREAD, task);
  }

  /** As {@link #forEach(int, IntConsumer)}, but on one thread if the tasks' steps are few. */
  public static void forEach(int count, long stepsEach, IntConsumer task) {
    boolean small = count < 2 || count * stepsEach < WORTH_A_THREAD;
    if (small || ENCLOSING.get() != null) {
      for (int index = 0; index < count; index++) {
        stopIfInterrupted();
        task.accept(index);
      }
    } else {
      new Parallel(count, task).runOn(Math.min(count, threads()));
    }
  }

  public static <T> List<T> map(int count, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(count, null));
    forEach(count, index -> results.set(index, task.apply(index)));
    return results;
  }

  public static void forRanges(int rows, int rowsPerTask, RangeTask task) {
    forEach(
        (rows + rowsPerTask - 1) / rowsPerTask,
        index -> task.run(index * rowsPerTask, Math.min(rows, (index + 1) * rowsPerTask)));
  }

  public static void stopIfInterrupted() {
    Parallel enclosing = ENCLOSING.get();
    if (Thread.interrupted() || enclosing != null && enclosing.failure.get() != null) {
      throw new CancellationException("interrupted");
    }
  }

  private static int threads() {
    return Math.max(1, Integer.getInteger(THREADS, Runtime.getRuntime().availableProcessors()));
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "pyinb");
    thread.setDaemon(true);
    return thread;
  }

  private void runOn(int threads) {
    CountDownLatch finished = new CountDownLatch(threads - 1);
    for (int helper = 1; helper < threads; helper++) {
      HELPERS.execute(
          () -> {
            work();
            finished.countDown();
          });
    }
    work();
    long patience = System.nanoTime() + NANOS_TO_WAKE;
    while (finished.getCount() > 0 && System.nanoTime() < patience) {
      Thread.onSpinWait();
    }
    try {
      finished.await();
    } catch (InterruptedException interrupt) {
      failure.compareAndSet(null, new CancellationException("interrupted"));
    }
    if (failure.get() instanceof Error) {
      throw (Error) failure.get();
    } else if (failure.get() != null) {
      throw (RuntimeException) failure.get();
    }
  }

  private void work() {
    ENCLOSING.set(this);
    try {
      for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
        stopIfInterrupted();
        task.accept(index);
      }
    } catch (RuntimeException | Error thrown) {
      failure.compareAndSet(null, thrown);
    } finally {
      ENCLOSING.remove();
    }
  }
}
