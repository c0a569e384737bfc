package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_LINE;
import static com.sun.jdi.request.StepRequest.STEP_MIN;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.StepRequest;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.util.Random;
import java.util.stream.Stream;
import targets.Medley;

/** Seeded walks of every kind of step, which must stop where they do on HotSpot. */
public final class RandomSteps {
    private static final int MOVES = 800;

    private RandomSteps() {}

    @Scenario
    public static void leavingTheLibraryOut(Run run) throws Exception {
        walk(run, new Random(1), Session.LIBRARY);
    }

    // HotSpot 25 ends one step out of library code a bytecode earlier in a handler.
    @Scenario(until = 21)
    public static void throughStreams(Run run) throws Exception {
        walk(run, new Random(2), "java.lang.*", "jdk.*", "sun.*");
    }

    /** Classes are loaded, and call sites linked, under the steps. */
    @Scenario
    public static void throughTheFirstRound(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Medley.class));
        session.runToMethod(Medley.class.getName(), "main");
        ClassPrepareRequest prepared = session.requests().createClassPrepareRequest();
        prepared.addClassFilter("targets.*");
        session.enable(prepared);
        StepRequest steps =
                session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_INTO);
        Stream.of(Session.LIBRARY).forEach(steps::addClassExclusionFilter);
        session.enable(steps);
        session.noteEventsUntil(Medley.class, "round");
    }

    private static void walk(Run run, Random random, String... excluded) throws Exception {
        Session session = Session.startAt(
                run, Medley.class, "round", "-Dsun.reflect.inflationThreshold=1000000");
        for (int move = 0; move < MOVES; move++) {
            int size = random.nextInt(4) == 0 ? STEP_MIN : STEP_LINE;
            int choice = random.nextInt(20);
            boolean isInMain = session.thread().frameCount() == 1;
            int depth = choice == 0 && !isInMain ? STEP_OUT : choice < 6 ? STEP_OVER : STEP_INTO;
            run.note("size " + size + ", depth " + depth);
            session.step(size, depth, excluded);
        }
    }
}
