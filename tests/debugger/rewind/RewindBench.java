package rewind;

import com.sun.jdi.ReferenceType;
import com.sun.jdi.request.StepRequest;
import harness.Background;
import harness.Client;
import harness.Launch;
import harness.Run;
import harness.Sources;
import harness.Vm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import jdi.Session;
import targets.Archive;
import targets.Treadmill;

/**
 * Times steps back, all through a run of so many seconds, and continuing back over all of it. Then
 * it times a debugger's actions on a program with a large heap.
 */
public final class RewindBench {
    private static final int PLACES = 6;
    private static final int STEPS_AT_EACH_PLACE = 20;
    private static final int LARGE_HEAP_MEGABYTES = 1024;

    private RewindBench() {}

    public static void main(String[] arguments) throws Exception {
        int seconds = Integer.parseInt(arguments[0]);
        try (Run run = new Run(Vm.VITRO, Client.JDK)) {
            Launch launch = Launch.of(run, Treadmill.class).options(Time.REWIND);
            String lapMilliseconds = Integer.toString(seconds * 1000 / PLACES);
            Session session =
                    Session.start(launch.arguments(Integer.toString(PLACES), lapMilliseconds));
            session.runTo(Treadmill.class, "end");
            Time.backward(session);
            measure(session, seconds);
        }
        try (Run run = new Run(Vm.VITRO, Client.JDK)) {
            measureWithLargeHeap(Session.start(Launch.of(run, Archive.class)
                    .options(Time.REWIND, "-Xmx3g")
                    .arguments(Integer.toString(LARGE_HEAP_MEGABYTES))));
        }
        try (Run run = new Run(Vm.VITRO, Client.JDK)) {
            measureSwap(Session.start(Launch.of(run, Archive.class)
                    .options("-Xmx3g")
                    .arguments(Integer.toString(LARGE_HEAP_MEGABYTES))));
        }
    }

    private static void measureWithLargeHeap(Session session) throws Exception {
        session.runTo(Archive.class, "end");
        Background.Action invoke = () -> session.call(session.thread(), "getName");
        double inPresent = median(invoke);
        Time.backward(session);
        double step = median(() -> session.step(StepRequest.STEP_OVER));
        System.out.printf("With %d MB alive, at the median: an invoke took %.1f ms, a step back"
                + " %.1f ms, and a step back with an invoke in the past %.1f ms.%n",
                LARGE_HEAP_MEGABYTES, inPresent, step, median(() -> {
                    session.step(StepRequest.STEP_INTO);
                    invoke.run();
                }));
    }

    private static void measureSwap(Session session) throws Exception {
        session.runTo(Archive.class, "end");
        Run run = session.debuggee().run();
        ReferenceType type = session.type(Archive.class);
        List<byte[]> versions = new ArrayList<>(List.of(Sources.classFile(Archive.class),
                Sources.edited(run, Archive.class, "class Archive {", "class Archive { long added;")));
        System.out.printf("A swap that adds or removes a field took %.1f ms.%n", median(() -> {
            Collections.reverse(versions);
            session.vm().redefineClasses(Map.of(type, versions.get(0)));
        }));
    }

    private static double median(Background.Action action) throws Exception {
        List<Double> times = new ArrayList<>();
        for (int count = 0; count < STEPS_AT_EACH_PLACE; count++) {
            times.add(milliseconds(action));
        }
        Collections.sort(times);
        return times.get(times.size() / 2);
    }

    private static void measure(Session session, int seconds) throws Exception {
        List<Double> steps = new ArrayList<>();
        double continuing = 0;
        for (int place = 0; place < PLACES; place++) {
            for (int step = 0; step < STEPS_AT_EACH_PLACE; step++) {
                steps.add(milliseconds(() -> session.step(StepRequest.STEP_INTO)));
            }
            continuing += milliseconds(() -> session.runTo(Treadmill.class, "lap"));
        }
        if (!session.local("lap").equals(session.vm().mirrorOf(0))) {
            throw new IllegalStateException("going back did not reach the first lap");
        }
        Collections.sort(steps);
        System.out.printf(
                "In a run of %d s, %d steps back took %.1f ms at the median, %.1f ms at worst.%n",
                seconds, steps.size(), steps.get(steps.size() / 2), Collections.max(steps));
        System.out.printf("Continuing back over it took %.1f s, %.2f times as long as the run.%n",
                continuing / 1000, continuing / 1000 / seconds);
    }

    private static double milliseconds(Background.Action action) throws Exception {
        long start = System.nanoTime();
        action.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
