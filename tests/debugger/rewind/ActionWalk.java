package rewind;

import com.sun.jdi.Location;
import com.sun.jdi.LongValue;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.MethodExitRequest;
import com.sun.jdi.request.StepRequest;
import harness.Background;
import harness.Client;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import harness.Vm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import jdi.Session;
import targets.Workshop;

/**
 * A seeded walk through a threaded program, by every kind of action that a debugger has. Each move
 * must end in an event of some request, on the right side of where it began, and a moment must look
 * the same at each visit.
 */
public final class ActionWalk {
    private static final long SEED = 20_261_229;
    private static final int ACTIONS = 250;
    private static final int PATIENCE_SECONDS = 120;
    private static final long MOMENTS_PER_TICK = 1_000_000;
    private static final int[] DEPTHS = {
        StepRequest.STEP_INTO, StepRequest.STEP_OVER, StepRequest.STEP_OUT
    };

    private final Run run;
    private final Session session;
    private final Random random;
    private final List<EventRequest> requests = new ArrayList<>();
    private final Map<Long, String> visits = new TreeMap<>();

    private ActionWalk(Run run, Session session, long seed) throws Exception {
        this.run = run;
        random = new Random(seed);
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

    /** The fuzzer: takes a number of seconds, and walks with one seed after another for so long. */
    public static void main(String[] arguments) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(arguments[0]));
        long seed = arguments.length > 1 ? Long.parseLong(arguments[1]) : 1;
        for (; System.nanoTime() < deadline; seed++) {
            List<String> failures = failuresWith(seed);
            if (!failures.isEmpty()) {
                System.out.println("The walk with the seed " + seed + " failed:");
                failures.forEach(System.out::println);
                System.exit(1);
            }
        }
        System.out.println("rewind: Done with the seeds below " + seed);
    }

    private static List<String> failuresWith(long seed) throws InterruptedException {
        Run run = new Run(Vm.VITRO, Client.JDK);
        FutureTask<Void> walk = new FutureTask<>(() -> {
            walk(run, seed);
            return null;
        });
        Background.start(walk::run);
        try (run) {
            try {
                walk.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException problem) {
                List<String> notes = run.transcript();
                run.fail(problem + " after " + notes.subList(Math.max(0, notes.size() - 8), notes.size()));
            }
        }
        return run.failures();
    }

    @Scenario(compared = false)
    public static void live(Run run) throws Exception {
        walk(run, SEED);
    }

    private static void walk(Run run, long seed) throws Exception {
        Launch launch = Launch.of(run, Workshop.class)
                .options(Time.SHOW_TIME, Time.STOP_AT_EXIT, "-Xmn4m", "-XX:SliceTicks=500")
                .arguments(run.newDirectory() + "/log");
        Session session = Session.start(launch);
        session.runTo(Workshop.class, "mark");
        new ActionWalk(run, session, seed).act();
        run.expect("lines", Workshop.ROUNDS + 1L, Time.finish(session).lines().count());
    }

    private void act() throws Exception {
        List<Background.Action> actions = List.of(this::step, this::step, this::step, this::resume,
                this::resume, this::turn, this::goToBookmark, this::toggleRequest, this::invoke,
                this::pin, this::rewriteField, this::suspendAnotherThread, this::pauseOnTheWay,
                this::tryToLeaveTheFrame, this::swapTheSameCode);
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
        run.check("from tick " + before + " to " + after + " is in the direction " + direction,
                Long.signum(after - before) != -direction);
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
        run.expect("a write", isPresent() ? "done" : "UnsupportedOperationException", outcome);
    }

    private void suspendAnotherThread() {
        List<ThreadReference> threads = session.vm().allThreads();
        ThreadReference thread = threads.get(random.nextInt(threads.size()));
        thread.suspend();
        thread.resume();
    }

    private void pauseOnTheWay() throws Exception {
        session.vm().resume();
        session.vm().suspend();
        expectRequests(session.resume());
    }

    /** In the present that would change what the program does. */
    private void tryToLeaveTheFrame() throws Exception {
        if (session.thread().frameCount() > 1 && !isPresent()) {
            run.expect("a pop", "UnsupportedOperationException",
                    Session.outcome(() -> session.thread().popFrames(session.frame())));
        }
    }

    private void swapTheSameCode() throws Exception {
        String expected = isPresent() ? "done" : "UnsupportedOperationException";
        run.expect("a hot swap", expected, Session.outcome(() -> session.vm().redefineClasses(
                Map.of(session.type(Workshop.class), Sources.classFile(Workshop.class)))));
        // JDI deletes the class's breakpoints, and an IDE then sets them again.
        if (expected.equals("done")) {
            requests.removeIf(BreakpointRequest.class::isInstance);
            requests.add(session.breakpoint(Workshop.class, "mark"));
        }
    }

    private boolean isPresent() throws Exception {
        return Time.now(session).contains("at the present");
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
