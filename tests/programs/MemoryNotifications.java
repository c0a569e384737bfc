// options: -XX:+UseSerialGC -Xmx64m
import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryNotificationInfo;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** What listeners hear of collections, and of pools that cross their thresholds. */
public class MemoryNotifications {
    private static final int BALLAST_SIZE = 16 << 20;
    private static final String OLD = "Tenured Gen";
    private static byte[] ballast;

    private static BlockingQueue<Notification> listenTo(Object bean) {
        BlockingQueue<Notification> heard = new LinkedBlockingQueue<>();
        ((NotificationEmitter) bean)
                .addNotificationListener((note, unused) -> heard.add(note), null, null);
        return heard;
    }

    private static void collections() throws InterruptedException {
        GarbageCollectorMXBean full =
                ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).get(1);
        ballast = new byte[BALLAST_SIZE];
        System.gc();
        BlockingQueue<Notification> heard = listenTo(full);
        ballast = null;
        System.gc();
        var note =
                GarbageCollectionNotificationInfo.from((CompositeData) heard.take().getUserData());
        System.out.println(List.of(note.getGcName(), note.getGcAction(), note.getGcCause()));
        for (GcInfo info : List.of(note.getGcInfo(), full.getLastGcInfo())) {
            long freed = info.getMemoryUsageBeforeGc().get(OLD).getUsed()
                    - info.getMemoryUsageAfterGc().get(OLD).getUsed();
            System.out.println("the latest: " + (info.getId() == full.getCollectionCount())
                    + ", freed the ballast: " + (freed > BALLAST_SIZE / 2) + ", in the past: "
                    + (info.getDuration() >= 0
                            && info.getEndTime()
                                    <= ManagementFactory.getRuntimeMXBean().getUptime()));
        }
    }

    private static void describe(Notification note) {
        var info = MemoryNotificationInfo.from((CompositeData) note.getUserData());
        System.out.println(note.getType() + " " + info.getPoolName() + " " + info.getCount() + " "
                + (info.getUsage().getUsed() >= BALLAST_SIZE));
    }

    private static void thresholds(MemoryPoolMXBean old) throws InterruptedException {
        BlockingQueue<Notification> heard = listenTo(ManagementFactory.getMemoryMXBean());
        old.setUsageThreshold(BALLAST_SIZE);
        System.out.println(old.isUsageThresholdExceeded());
        ballast = new byte[BALLAST_SIZE];
        System.gc();
        describe(heard.take());
        old.setCollectionUsageThreshold(BALLAST_SIZE);
        for (int round = 0; round < 2; round++) {
            System.gc();
            describe(heard.take());
        }
        System.out.println(old.isUsageThresholdExceeded() + " " + old.getUsageThresholdCount());
        ballast = null;
        System.gc();
        while (old.isUsageThresholdExceeded() || old.isCollectionUsageThresholdExceeded()) {
            Thread.yield();
        }
        System.out.println("below both again");
    }

    public static void main(String[] arguments) throws InterruptedException {
        collections();
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        pools.stream()
                .filter(pool -> !pool.getName().matches("Code.*|Compressed.*"))
                .map(pool -> pool.getName() + " " + pool.isUsageThresholdSupported() + " "
                        + pool.isCollectionUsageThresholdSupported())
                .sorted()
                .forEach(System.out::println);
        thresholds(
                pools.stream().filter(pool -> pool.getName().equals(OLD)).findAny().orElseThrow());
    }
}
