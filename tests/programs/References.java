// options: -Xmx32m
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** Each strength of reference is cleared when it should be, and not before. */
public class References {
    static final Semaphore finalized = new Semaphore(0);
    static volatile Object revived;
    static volatile Object garbage;

    static class Phoenix implements Cloneable {
        final String[] payload = {"whole"};

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            revived = this;
            finalized.release();
        }

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static void weak() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object kept = new Object();
        Reference<Object> toKept = new WeakReference<>(kept, queue);
        Reference<Object> toLost = new WeakReference<>(new Object(), queue);
        System.gc();
        System.out.println("weak: " + (queue.remove() == toLost) + " " + toLost.get() + " "
                + toKept.refersTo(kept));
    }

    static void weakWithoutSystemGc() {
        Reference<Object> reference = new WeakReference<>(new Object());
        while (!reference.refersTo(null)) garbage = new byte[1000];
        System.out.println("allocation alone clears a weak reference");
    }

    static void soft() {
        Reference<byte[]> first = new SoftReference<>(new byte[1 << 20]);
        System.gc();
        System.out.println("soft, with room: " + !first.refersTo(null));
        List<Reference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 400; i++) cache.add(new SoftReference<>(new byte[200_000]));
        System.out.println("soft, without: " + !cache.get(0).refersTo(null));
    }

    static void finalization() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        garbage = new Phoenix();
        Reference<Object> weak = new WeakReference<>(garbage);
        Reference<Object> phantom = new PhantomReference<>(garbage, queue);
        garbage = null;
        System.gc();
        finalized.acquire();
        System.out.println("revived " + ((Phoenix) revived).payload[0] + ", weak " + weak.get()
                + ", phantom cleared " + phantom.refersTo(null));
        revived = null;
        while (queue.remove(10) != phantom) System.gc();
        System.out.println("finalized again: " + finalized.availablePermits());
    }

    static void finalizationOfClones() throws Exception {
        garbage = new Phoenix().copy();
        garbage = null;
        System.gc();
        finalized.acquire(2);
        System.out.println("a clone is finalized too");
    }

    static void cleaner() throws InterruptedException {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        System.gc();
        cleaned.await();
        System.out.println("cleaned");
    }

    public static void main(String[] arguments) throws Exception {
        weak();
        weakWithoutSystemGc();
        soft();
        finalization();
        finalizationOfClones();
        cleaner();
    }
}
