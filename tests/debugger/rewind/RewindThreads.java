package rewind;

import static com.sun.jdi.request.EventRequest.SUSPEND_ALL;
import static com.sun.jdi.request.EventRequest.SUSPEND_EVENT_THREAD;
import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_LINE;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.ThreadReference;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import jdb.Jdb;
import jdb.JdbCommands;
import jdi.Describe;
import jdi.Session;
import targets.Cashiers;
import targets.Relay;
import targets.Vault;
import targets.Workshop;

/** Threads that come and go as time moves, and debuggers that stop only one of them. */
public final class RewindThreads {
    private static final long SEED = 20_240_301;
    private static final int MEDDLED_STEPS = 80;

    private RewindThreads() {}

    @Scenario(compared = false)
    public static void comeAndGoInJdb(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Vault.class).options(Time.REWIND).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        for (String label : new String[] {"start", "guarded", "end"}) {
            jdb.type("stop at " + JdbCommands.place(Vault.class, label));
        }
        jdb.type("cont", "cont", "cont", "print vitro.Time.backward()", "cont");
        run.expectContains("a revived thread", "targets.Vault.guard", jdb.type("where all"));
        jdb.type("cont");
        while (jdb.ask("where all").contains("ObjectCollectedException")) {
            // jdb shows the stop before it has read the events that follow, and is silent on those.
        }
        String stacks = jdb.type("where all", "threads");
        run.check("it has not started yet",
                !stacks.contains("guard") && !stacks.contains("xception"));
        jdb.quit();
        run.expectContains("output", "2 ducat\n", debuggee.awaitOutput());
    }

    /** Eclipse and VS Code leave the other threads running at a stop. */
    @Scenario(compared = false, eclipse = true)
    public static void oneStoppedWhileOthersRun(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Relay.class).options(Time.REWIND));
        EventRequest breakpoint = session.breakpoint(Relay.class, "second");
        breakpoint.setSuspendPolicy(SUSPEND_EVENT_THREAD);
        session.enable(breakpoint);
        session.resume();
        session.thread().resume();
        session.next();
        session.debuggee().echo("meanwhile");
        Time.backward(session);
        stepAlone(session);
        run.expect("a step back", Sources.line(Relay.class, "first"),
                session.frame().location().lineNumber());
        run.expect(
                "the echoes then", "0", Describe.value(session.staticValue(Relay.class, "echoes")));
        session.thread().resume();
        session.next();
        run.expect("the hit before", "0", Describe.value(session.local("lap")));
        Time.forward(session);
        for (String lap : new String[] {"1", "2"}) {
            session.thread().resume();
            session.next();
            run.expect("the next hit", lap, Describe.value(session.local("lap")));
        }
        session.debuggee().echo("again");
        run.expect("output", "echo meanwhile\necho again\n2 echoes\n", Time.finish(session));
    }

    /** VS Code ignores the start of a thread whose id it has seen die. */
    @Scenario(compared = false)
    public static void comeBackWithANewId(Run run) throws Exception {
        Session session = Time.startAt(run, Vault.class, "guarded");
        ThreadReference before = session.thread("guard");
        session.resumeWith(session.requests().createThreadDeathRequest());
        session.runTo(Vault.class, "end");
        Time.backward(session);
        session.runTo(Vault.class, "guarded");
        run.check("the id is new", session.thread("guard").uniqueID() != before.uniqueID());
        run.expect("both ids work", Time.stack(before), Time.stack(session.thread("guard")));
    }

    @Scenario(compared = false)
    public static void secondOfTwoStoppedStepsBack(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Cashiers.class).options(Time.REWIND));
        EventRequest breakpoint = session.breakpoint(Cashiers.class, "pay");
        breakpoint.setSuspendPolicy(SUSPEND_EVENT_THREAD);
        session.enable(breakpoint);
        session.resume();
        session.debuggee().process().sendLine("");
        session.next();
        Time.backward(session);
        stepAlone(session);
        run.expect("the thread", "second", session.thread().name());
        run.expect("the line", Sources.line(Cashiers.class, "price"),
                session.frame().location().lineNumber());
        run.expect("the other's count", 1, session.thread("first").suspendCount());
        run.expect("output", "5\n5\n", Time.finish(session));
    }

    /** An IDE invokes methods and pins objects at each stop, and each of those ends an era. */
    @Scenario(compared = false)
    public static void stepsAmongChanges(Run run) throws Exception {
        Launch launch = Launch.of(run, Workshop.class).arguments(run.newDirectory() + "/log");
        Session session = Session.start(launch.options(Time.REWIND, "-XX:SliceTicks=300"));
        session.runToMethod(Workshop.class.getName(), "talk");
        Random random = new Random(SEED);
        List<List<String>> stops = new ArrayList<>();
        for (int count = 0; count < MEDDLED_STEPS; count++) {
            stops.add(Time.stack(session.thread()));
            meddleAndStep(session, random);
        }
        Time.backward(session);
        for (int index = stops.size() - 1; index >= 0 && run.failures().isEmpty(); index--) {
            meddleAndStep(session, random);
            run.expect("back at stop " + index, stops.get(index), Time.stack(session.thread()));
        }
        Time.forward(session);
        for (int index = 1; index < stops.size() && run.failures().isEmpty(); index++) {
            meddleAndStep(session, random);
            run.expect("again at stop " + index, stops.get(index), Time.stack(session.thread()));
        }
        run.expect("lines", Workshop.ROUNDS + 1L, Time.finish(session).lines().count());
    }

    private static void meddleAndStep(Session session, Random random) throws Exception {
        ThreadReference thread = session.thread();
        switch (random.nextInt(4)) {
            case 0 -> session.call(thread, "toString");
            case 1 -> session.callStatic("java.lang.System", "gc");
            case 2 -> session.vm().mirrorOf("pinned").disableCollection();
            default -> thread.threadGroup().name();
        }
        StepRequest step = session.requests().createStepRequest(thread, STEP_LINE, STEP_INTO);
        step.addClassExclusionFilter("java.lang.*");
        step.setSuspendPolicy(random.nextBoolean() ? SUSPEND_ALL : SUSPEND_EVENT_THREAD);
        session.resumeWith(step);
    }

    /** Wherever the pause finds the search, no hit is lost or told twice. */
    @Scenario(compared = false)
    public static void pausedWhileGoingBack(Run run) throws Exception {
        Session session = Time.startAt(run, Relay.class, "end");
        ThreadReference main = session.thread();
        Time.backward(session);
        session.enable(session.breakpoint(Relay.class, "start"));
        for (int pause = 0; pause < 3; pause++) {
            session.vm().resume();
            session.vm().suspend();
            if (main.suspendCount() > 1) {
                break;
            }
            run.expectContains("a pause", "time runs backward", Time.now(session));
        }
        session.vm().resume();
        session.next();
        run.expect("the stop", Sources.line(Relay.class, "start"),
                session.frame().location().lineNumber());
        run.expect("output", "0 echoes\n", Time.finish(session));
    }

    private static void stepAlone(Session session) throws InterruptedException {
        EventRequest step =
                session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_OVER);
        step.setSuspendPolicy(SUSPEND_EVENT_THREAD);
        step.enable();
        session.thread().resume();
        session.next();
        session.requests().deleteEventRequest(step);
    }
}
