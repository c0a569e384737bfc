package rewind;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_LINE;

import com.sun.jdi.request.EventRequest;
import harness.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import jdi.Session;

/** Wanders among the hits of a request, and compares each state with the one first seen there. */
final class Walk {
    private static final long SEED = 20_240_229;
    private static final int LEGS = 8;
    private static final int MOST_SIDE_STEPS = 8;
    private static final String[] JAVA_BASE = {"java.*", "jdk.*", "sun.*"};

    private final Run run;
    private final Session session;
    private final EventRequest request;
    private final Callable<String> observer;
    private final List<String> states = new ArrayList<>();
    private final Random random = new Random(SEED);
    private int position = -1;

    /** The observer describes what should be the same at each visit to a hit. */
    Walk(Session session, EventRequest request, Callable<String> observer) {
        this.session = session;
        this.request = request;
        this.observer = observer;
        run = session.debuggee().run();
        request.enable();
    }

    /** Runs forward over so many more hits. */
    void survey(int hits) throws Exception {
        for (int count = 0; count < hits; count++) {
            session.resume();
            note();
        }
    }

    /** For a program that has just stopped at a hit. */
    void note() throws Exception {
        states.add(state());
        position++;
    }

    /** Ends somewhere in the past. */
    void wander() throws Exception {
        for (int leg = 0; leg < LEGS && run.failures().isEmpty(); leg++) {
            goTo(random.nextInt(states.size() - 1));
            stepAside();
        }
    }

    private void goTo(int goal) throws Exception {
        run.note(goal < position ? Time.backward(session) : Time.forward(session));
        while (position != goal && run.failures().isEmpty()) {
            position += Integer.signum(goal - position);
            session.resume();
            run.expect("state " + position, states.get(position), state());
        }
    }

    /** Steps back from the hit, into the library too, and then forward over the same stops. */
    private void stepAside() throws Exception {
        String[] excluded = random.nextBoolean() ? JAVA_BASE : new String[0];
        List<List<String>> stops = new ArrayList<>();
        request.disable();
        Time.backward(session);
        for (int left = 1 + random.nextInt(MOST_SIDE_STEPS); left > 0; left--) {
            stops.add(0, Time.stack(session.thread()));
            session.step(STEP_LINE, STEP_INTO, excluded);
        }
        Time.forward(session);
        for (List<String> stop : stops) {
            session.step(STEP_LINE, STEP_INTO, excluded);
            run.expect("a step near state " + position, stop, Time.stack(session.thread()));
        }
        request.enable();
    }

    private String state() throws Exception {
        return session.thread().name() + " " + Time.stack(session.thread()) + observer.call();
    }
}
