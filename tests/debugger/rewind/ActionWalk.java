package rewind;

import com.sun.jdi.Location;
import com.sun.jdi.LongValue;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.MethodExitRequest;
import com.sun.jdi.request.StepRequest;
import harness.Background;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import jdi.Session;
import targets.Workshop;

/**
 * A seeded walk through a threaded program, by every kind of action that a debugger has. Each move
 * must end in an event of some request, on the right side of where it began, and a moment must look
 * the same at each visit.
 */
public final class ActionWalk {
    private static final long SEED = Long.getLong("vitro.seed", 20_261_229);
    private static final int ACTIONS = Integer.getInteger("vitro.actions", 250);
    private static final long MOMENTS_PER_TICK = 1_000_000;
    private static final int[] DEPTHS = {
        StepRequest.STEP_INTO, StepRequest.STEP_OVER, StepRequest.STEP_OUT
    };

    private final Run run;
    private final Session session;
    private final Random random = new Random(SEED);
    private final List<EventRequest> requests = new ArrayList<>();
    private final Map<Long, String> visits = new TreeMap<>();

    private ActionWalk(Run run, Session session) throws Exception {
        this.run = run;
        this.session = session;
        EventRequestManager manager = session.requests();
        MethodEntryRequest entry = manager.createMethodEntryRequest();
        MethodExitRequest exit = manager.createMethodExitRequest();
        entry.addClassFilter("targets.*");
        exit.addClassFilter("targets.*");
        requests.addAll(List.of(entry, exit, session.breakpoint(Workshop.class, "mark"),
                manager.createModificationWatchpointRequest(session.field(Workshop.class, "racy"))));
        manager.createExceptionRequest(null, false, true).enable();
    }

    @Scenario(compared = false)
    public static void live(Run run) throws Exception {
        Launch launch = Launch.of(run, Workshop.class)
                .options(Time.SHOW_TIME, Time.STOP_AT_EXIT, "-Xmn4m", "-XX:SliceTicks=500")
                .arguments(run.newDirectory() + "/log");
        Session session = Session.start(launch);
        session.runTo(Workshop.class, "mark");
        new ActionWalk(run, session).walk();
        run.expect("lines", Workshop.ROUNDS + 1L, Time.finish(session).lines().count());
    }

    private void walk() throws Exception {
        List<Background.Action> actions = List.of(this::step, this::step, this::step, this::resume,
                this::resume, this::turn, this::goToBookmark, this::toggleRequest, this::invoke,
                this::pin, this::rewriteField, this::suspendAnotherThread);
        for (int count = 0; count < ACTIONS && run.failures().isEmpty(); count++) {
            visit();
            if (isAtExit()) {
                setDirection(true);
            }
            actions.get(random.nextInt(actions.size())).run();
        }
    }

    private void visit() throws Exception {
        ThreadReference thread = session.thread();
        String state = thread.name() + " "
                + Time.stack(thread).toString().replaceAll("\\$backward=\\w+", "");
        String first = visits.putIfAbsent(moment(), state);
        if (first != null) {
            run.expect("the moment " + moment(), first, state);
        }
    }

    private boolean isAtExit() throws Exception {
        Location location = session.frame().location();
        return location.method().name().equals("main")
                && location.codeIndex() == location.method().bytecodes().length - 1;
    }

    private void step() throws Exception {
        int size = random.nextInt(4) == 0 ? StepRequest.STEP_MIN : StepRequest.STEP_LINE;
        int depth = DEPTHS[random.nextInt(DEPTHS.length)];
        String[] excluded = random.nextInt(4) == 0 ? new String[0] : Session.LIBRARY;
        move(() -> expectRequests(session.step(size, depth, excluded)));
    }

    private void resume() throws Exception {
        move(() -> expectRequests(session.resume()));
    }

    /** Only ticks are compared, since the names of moments within one tick need not be in order. */
    private void move(Background.Action action) throws Exception {
        long before = moment() / MOMENTS_PER_TICK;
        int direction = runsBackward() ? -1 : 1;
        action.run();
        long after = moment() / MOMENTS_PER_TICK;
        run.check("it went the right way", Long.signum(after - before) != -direction);
    }

    private void expectRequests(EventSet events) {
        for (Event event : events) {
            run.check("the event has a request", event.request() != null);
        }
    }

    private void turn() throws Exception {
        if (random.nextBoolean()) {
            setDirection(!runsBackward());
        } else if (runsBackward()) {
            Time.forward(session);
        } else {
            Time.backward(session);
        }
    }

    private void goToBookmark() throws Exception {
        long goal = new ArrayList<>(visits.keySet()).get(random.nextInt(visits.size()));
        Time.setVariable(session, "$moment", session.vm().mirrorOf(goal));
        expectRequests(session.resume());
        run.expect("the bookmark", goal, moment());
    }

    private void toggleRequest() {
        EventRequest request = requests.get(random.nextInt(requests.size()));
        request.setEnabled(!request.isEnabled());
    }

    private void invoke() throws Exception {
        if (random.nextInt(4) == 0) {
            session.callStatic("java.lang.System", "gc");
            return;
        }
        run.expect("an invocation", "\"" + session.thread().name() + "\"",
                session.call(session.thread(), "getName").toString());
    }

    private void pin() {
        session.vm().mirrorOf("pinned").disableCollection();
    }

    private void rewriteField() throws Exception {
        String outcome = Session.outcome(() -> session.type(Workshop.class).setValue(
                session.field(Workshop.class, "racy"), session.staticValue(Workshop.class, "racy")));
        boolean isPresent = Time.now(session).contains("at the present");
        run.expect("a write", isPresent ? "done" : "UnsupportedOperationException", outcome);
    }

    private void suspendAnotherThread() {
        List<ThreadReference> threads = session.vm().allThreads();
        ThreadReference thread = threads.get(random.nextInt(threads.size()));
        thread.suspend();
        thread.resume();
    }

    private void setDirection(boolean backward) throws Exception {
        Time.setVariable(session, "$backward", session.vm().mirrorOf(backward));
    }

    private boolean runsBackward() throws Exception {
        return Time.variable(session, "$backward").equals(session.vm().mirrorOf(true));
    }

    private long moment() throws Exception {
        return ((LongValue) Time.variable(session, "$moment")).value();
    }
}
