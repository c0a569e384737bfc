// options: -XX:+UseSerialGC -Xmx256m -Dprobe=1
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MonitorInfo;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

/** The platform's MXBeans, in what does not depend on the run. */
public class ManagementBeans {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final Object MONITOR = new Object();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final Phaser BOTH_HOLD_ONE = new Phaser(2);
    static Object garbage;

    static void monitorThenLock() {
        synchronized (MONITOR) {
            BOTH_HOLD_ONE.arriveAndAwaitAdvance();
            LOCK.lock();
        }
    }

    static void lockThenMonitor() {
        LOCK.lock();
        BOTH_HOLD_ONE.arriveAndAwaitAdvance();
        synchronized (MONITOR) {
            LOCK.unlock();
        }
    }

    static long start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread.getId();
    }

    static void deadlock() {
        int daemons = THREADS.getDaemonThreadCount();
        long[] ids = {start("first", ManagementBeans::monitorThenLock),
                start("second", ManagementBeans::lockThenMonitor)};
        while (THREADS.findDeadlockedThreads() == null) Thread.yield();
        System.out.println(THREADS.findDeadlockedThreads().length + " "
                + Arrays.toString(THREADS.findMonitorDeadlockedThreads()));
        System.out.println(THREADS.getDaemonThreadCount() - daemons);
        for (ThreadInfo info : THREADS.getThreadInfo(ids, true, true)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " for "
                    + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName() + " in "
                    + info.getStackTrace()[0].getMethodName() + ", holds "
                    + info.getLockedSynchronizers().length);
            for (MonitorInfo monitor : info.getLockedMonitors())
                System.out.println("locked in " + monitor.getLockedStackFrame());
        }
        System.out.println(THREADS.getThreadInfo(ids[0], 2).getStackTrace().length + " "
                + THREADS.getThreadInfo(Long.MAX_VALUE));
        System.out.println(
                THREADS.dumpAllThreads(false, false).length == THREADS.getAllThreadIds().length);
        System.out.println((THREADS.getCurrentThreadCpuTime() > 0) + " "
                + THREADS.getThreadCpuTime(Long.MAX_VALUE));
    }

    static void contention() {
        long own = Thread.currentThread().getId();
        System.out.println("unmeasured: " + THREADS.getThreadInfo(own).getWaitedTime());
        THREADS.setThreadContentionMonitoringEnabled(true);
        synchronized (THREADS) {
            long blocked = start("blocked", () -> {
                synchronized (THREADS) {}
            });
            while (THREADS.getThreadInfo(blocked).getBlockedTime() < 2) Thread.yield();
            System.out.println(
                    "it has waited for " + THREADS.getThreadInfo(blocked).getWaitedTime());
        }
        while (THREADS.getThreadInfo(own).getWaitedTime() < 2) LockSupport.parkNanos(1_000_000);
        THREADS.setThreadContentionMonitoringEnabled(false);
    }

    static void allocation() throws InterruptedException {
        var threads = (com.sun.management.ThreadMXBean) THREADS;
        long before = threads.getCurrentThreadAllocatedBytes();
        Thread other = new Thread(() -> garbage = new byte[50 << 20]);
        other.start();
        other.join();
        for (int i = 0; i < 1024; i++) garbage = new byte[20 << 10];
        System.out.println((threads.getCurrentThreadAllocatedBytes() - before >> 20) + " MB, "
                + Arrays.toString(threads.getThreadAllocatedBytes(new long[] {other.getId()})));
    }

    /** Reads what a console would, which must not fail for want of a native method. */
    static void everyAttribute() throws JMException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(new ObjectName("java.*:*"), null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException refused) {
                    if (!attribute.getName().matches(".*Threshold.*|BootClassPath")) throw refused;
                }
            }
        }
        var diagnostic = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String flag : new String[] {"MaxHeapSize", "ObjectAlignmentInBytes", "NoSuchFlag"}) {
            Outcome.show(flag, () -> diagnostic.getVMOption(flag).getValue());
        }
        Outcome.attempt("set", () -> diagnostic.setVMOption("MaxHeapSize", "1"));
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        System.gc(); // so that no collection is logged
        memory.setVerbose(true);
        boolean wasVerbose = memory.isVerbose();
        memory.setVerbose(false);
        System.out.println(wasVerbose + " " + memory.isVerbose());
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans()
                .stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    static void memory() {
        long before = collections();
        System.gc();
        System.out.println(collections() > before);
        long maximum = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax();
        System.out.println(maximum == Runtime.getRuntime().maxMemory());
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(
                    collector.getName() + " " + Arrays.toString(collector.getMemoryPoolNames()));
        }
        ManagementFactory.getMemoryPoolMXBeans()
                .stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getName)
                .sorted()
                .forEach(System.out::println);
        System.out.println(
                ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() > 0);
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400);
    }

    public static void main(String[] args) throws JMException, InterruptedException {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().contains("-Dprobe=1"));
        System.out.println(
                runtime.getStartTime() <= System.currentTimeMillis() && runtime.getUptime() >= 0);
        System.out.println(runtime.getName().startsWith(ProcessHandle.current().pid() + "@"));
        System.out.println(
                ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() > 0);
        deadlock();
        contention();
        allocation();
        memory();
        everyAttribute();
        Object usage = ManagementFactory.getPlatformMBeanServer().getAttribute(
                new ObjectName("java.lang:type=Memory"), "HeapMemoryUsage");
        System.out.println(usage.getClass().getName());
    }
}
