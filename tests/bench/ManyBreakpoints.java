import com.sun.jdi.*;
import com.sun.jdi.request.BreakpointRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Sets breakpoints all over the class library, runs DebugCost's program past them, and clears them.
 * Usage: ManyBreakpoints JAVA_COMMAND COUNT. Prints the time, and the VM's peak memory.
 */
public class ManyBreakpoints {
    static final String UNUSED_CLASSES =
            "java.(io|nio|net|util.(concurrent|jar|zip)|lang.(module|invoke|reflect))[.].*";

    public static void main(String[] args) throws Exception {
        DebugCost run = new DebugCost(args[0], DebugCost.TARGET);
        run.runToStart();
        List<Location> places = placesNotReached(run.vm).subList(0, Integer.parseInt(args[1]));

        long start = System.nanoTime();
        List<BreakpointRequest> requests =
                places.stream().map(run.requests::createBreakpointRequest).toList();
        requests.forEach(BreakpointRequest::enable);
        run.runTo("done");
        requests.forEach(BreakpointRequest::disable);
        System.out.println("milliseconds " + (System.nanoTime() - start) / 1e6);
        System.out.println("kilobytes " + peakKilobytes(run.process));
        run.vm.exit(0);
    }

    static List<Location> placesNotReached(VirtualMachine vm) throws AbsentInformationException {
        List<Location> places = new ArrayList<>();
        for (ReferenceType type : vm.allClasses()) {
            boolean isUnused = type.name().matches(UNUSED_CLASSES);
            if (isUnused && type.isPrepared() && !type.name().contains("/"))
                places.addAll(type.allLineLocations());
        }
        return places;
    }

    static String peakKilobytes(Process process) throws Exception {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .map(line -> line.replaceAll("\\D", ""))
                .findFirst()
                .orElseThrow();
    }
}
