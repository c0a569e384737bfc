package rewind;

import com.sun.jdi.request.StepRequest;
import harness.Background;
import harness.Client;
import harness.Launch;
import harness.Run;
import harness.Vm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import jdi.Session;
import targets.Treadmill;

/** Times steps back, all through a run of so many seconds, and continuing back over all of it. */
public final class RewindBench {
    private static final int PLACES = 6;
    private static final int STEPS_AT_EACH_PLACE = 20;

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
