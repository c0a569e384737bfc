package targets;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;

/** Holds a known set of objects for the tools to find. Its argument says what it does next. */
public final class Cellar {
    record Bottle(String label, int year) {}

    static final List<Bottle> RACK = new ArrayList<>();

    private Cellar() {}

    public static void main(String[] arguments) throws IOException, JMException {
        for (int year = 2001; year <= 2007; year++) RACK.add(new Bottle("rosé", year));
        System.out.println("ready");
        switch (arguments[0]) {
            case "wait" -> System.in.read();
            case "overflow" -> System.out.println(new long[50_000_000].length);
            case "beans" -> askBeans(arguments[1]);
            default -> RACK.clear();
        }
    }

    private static void askBeans(String file) throws IOException, JMException {
        var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        Object[] noWords = {new String[0]};
        String[] signature = {String[].class.getName()};
        for (String operation : List.of("threadPrint", "gcClassHistogram")) {
            System.out.println(ManagementFactory.getPlatformMBeanServer()
                    .invoke(commands, operation, noWords, signature));
        }
        ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
                .dumpHeap(file, true);
    }
}
