import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;

/** Collects, runs out of memory, or says what the management beans know of the options. */
public class Flags {
    public static void main(String[] arguments) {
        switch (arguments.length == 0 ? "describe" : arguments[0]) {
            case "collect" -> System.gc();
            case "exhaust" -> exhaust();
            default -> describe();
        }
    }

    static void exhaust() {
        for (int round = 0; round < 2; round++) {
            try {
                List<long[]> hoard = new ArrayList<>();
                while (true) hoard.add(new long[100_000]);
            } catch (OutOfMemoryError expected) {
                System.out.println("caught");
            }
        }
    }

    static void describe() {
        var bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : List.of("DisableExplicitGC", "MaxDirectMemorySize", "HeapDumpPath",
                     "MaxRAMPercentage", "ExitOnOutOfMemoryError")) {
            System.out.println(bean.getVMOption(name));
        }
        System.out.println(bean.getVMOption("MaxHeapSize").getValue());
        bean.setVMOption("HeapDumpOnOutOfMemoryError", "true");
        System.out.println(bean.getDiagnosticOptions().stream()
                .filter(option -> option.getName().equals("HeapDumpOnOutOfMemoryError"))
                .map(VMOption::getValue).toList());

        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getInit());
        long initial = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP) initial += pool.getUsage().getInit();
        }
        System.out.println("the pools began with some memory: " + (initial > 0));
    }
}
