package targets;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads that yield, park and wait at a monitor. */
public final class Couriers {
    static final Object DEPOT = new Object();
    static Thread idler;
    static Thread queuer;
    static volatile boolean isWorking = true;

    private Couriers() {}

    /** By reflection, since these programs are compiled for JDK 17. */
    static Thread start(String name, Runnable task) throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        ThreadFactory factory = (ThreadFactory) Class.forName("java.lang.Thread$Builder")
                .getMethod("factory").invoke(builder);
        Thread thread = factory.newThread(task);
        thread.setName(name);
        thread.start();
        return thread;
    }

    static int carry(int load) {
        int doubled = load * 2; // @carry
        Thread.yield();
        return doubled; // @carried
    }

    static void deliver() {
        int parcels = 1; // @first
        Thread.yield();
        parcels += carry(parcels); // @call
        LockSupport.parkNanos(1_000_000);
        parcels += carry(parcels);
        System.out.println("delivered " + parcels); // @last
    }

    /** Runs the same method on the same carriers, where no step may end. */
    static void compete() {
        while (isWorking) carry(100);
    }

    static void idle() {
        String plan = "rest";
        while (!Thread.interrupted()) LockSupport.park();
        System.out.println(plan);
    }

    static void queue() {
        synchronized (DEPOT) {
            DEPOT.notifyAll();
        }
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    public static void main(String[] arguments) throws Exception {
        idler = start("idler", Couriers::idle); // @begin
        await(idler, Thread.State.WAITING);
        synchronized (DEPOT) {
            queuer = start("queuer", Couriers::queue);
            await(queuer, Thread.State.BLOCKED);
            DEPOT.notifyAll(); // @waiting
        }
        queuer.join();
        Thread rival = start("rival", arguments.length > 0 ? Couriers::compete : Thread::yield);
        start("courier", Couriers::deliver).join();
        isWorking = false;
        rival.join();
        idler.interrupt(); // @end
        idler.join();
    }
}
