import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/**
 * Prints all that it can get the VM to tell of itself. It finds the attributes by reflection, so one
 * that is added later is covered too. A value that bypasses the journal differs in the replay.
 */
public class Inquisitive {
    static Object kept = "static";
    Object field = "instance";
    long number = 7;

    /** javac's warning about sun.misc.Unsafe cannot be turned off, so this uses reflection. */
    record Raw(Object unsafe) {
        static Raw find() throws ReflectiveOperationException {
            Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return new Raw(field.get(null));
        }

        Object call(String name, Object... arguments) throws ReflectiveOperationException {
            for (Method method : unsafe.getClass().getMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                    return method.invoke(unsafe, arguments);
                }
            }
            throw new NoSuchMethodException(name);
        }
    }

    static void show(Object label, Object... values) {
        System.out.println(label + " " + Arrays.deepToString(values));
    }

    static void showCollections() throws InterruptedException {
        BlockingQueue<Notification> notes = new LinkedBlockingQueue<>();
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector)
                    .addNotificationListener((note, unused) -> notes.add(note), null, null);
        }
        for (int i = 0; i < 300; i++) kept = new byte[100_000];
        try {
            kept = new byte[(int) Runtime.getRuntime().maxMemory() - 100_000];
        } catch (OutOfMemoryError full) {
            show("full", full);
        }
        System.gc();
        for (String cause = ""; !cause.equals("System.gc()"); ) {
            Notification note = notes.take();
            CompositeData data = (CompositeData) note.getUserData();
            cause = GarbageCollectionNotificationInfo.from(data).getGcCause();
            show("collection for " + cause, note.getTimeStamp(), data.values());
        }
    }

    static void showBeans() throws JMException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        threads.setThreadContentionMonitoringEnabled(true);
        long[] ids = threads.getAllThreadIds();
        show("threads", threads.dumpAllThreads(true, true), threads.getThreadCpuTime(ids),
                threads.getThreadAllocatedBytes(ids));
        HotSpotDiagnosticMXBean flags =
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        show("flags", flags.getVMOption("MaxHeapSize"), flags.getVMOption("ThreadStackSize"));
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName bean : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(bean).getAttributes()) {
                String label = bean + " " + attribute.getName();
                try {
                    show(label, server.getAttribute(bean, attribute.getName()));
                } catch (JMException | JMRuntimeException refused) {
                    show(label, refused);
                }
            }
        }
    }

    static void showAddresses(Raw raw) throws ReflectiveOperationException {
        Object offset = raw.call("objectFieldOffset", Inquisitive.class.getDeclaredField("field"));
        Field shared = Inquisitive.class.getDeclaredField("kept");
        Inquisitive object = new Inquisitive();
        for (Object base : new Object[] {object, new Object[] {object}, new byte[3], String.class}) {
            for (long at = 0; at < 48; at += Long.BYTES) {
                show("word " + at, raw.call("getLong", base, at), raw.call("getInt", base, at + 3));
            }
        }
        show("static", raw.call("getLongVolatile", raw.call("staticFieldBase", shared),
                raw.call("staticFieldOffset", shared)));
        byte[] header = new byte[16];
        long elements = (Integer) raw.call("arrayBaseOffset", byte[].class);
        raw.call("copyMemory", header, 0L, header, elements, 16L);
        show("header", header);
        // The collection makes the string old, so that no later one moves it between the two calls.
        Inquisitive copy = new Inquisitive();
        copy.field = null;
        System.gc();
        raw.call("putLong", copy, offset, raw.call("getLong", object, offset));
        show("copied as a number:", copy.field);
        show("swapped", raw.call("getAndSetLong", copy, offset, 0L), copy.field);
    }

    public static void main(String[] arguments) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        showCollections();
        showBeans();
        showAddresses(Raw.find());
        Runnable lambda = () -> {};
        show("identities", new Object(), lambda, Thread.getAllStackTraces().keySet());
        show("runtime", runtime.availableProcessors(), runtime.freeMemory(), runtime.totalMemory(),
                runtime.maxMemory(), ProcessHandle.current().info());
        show("surroundings", new TreeMap<>(System.getProperties()), System.getenv("TZ"));
        show("mathematics", StrictMath.tan(1e22), Math.pow(System.nanoTime(), 0.3), Math.random());
    }
}
