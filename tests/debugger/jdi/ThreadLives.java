package jdi;

import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.ThreadDeathEvent;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.StepRequest;
import com.sun.jdi.request.ThreadDeathRequest;
import com.sun.jdi.request.ThreadStartRequest;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import targets.Lives;

/** Threads, and the program, at their beginnings and their ends. */
public final class ThreadLives {
    private ThreadLives() {}

    @Scenario
    public static void atStartAndDeath(Run run) throws Exception {
        Session session = Session.startAt(run, Lives.class, "unborn");
        ThreadReference worker = (ThreadReference) session.local("worker");
        ThreadStartRequest start = session.requests().createThreadStartRequest();
        start.addThreadFilter(worker);
        ThreadDeathRequest death = session.requests().createThreadDeathRequest();
        death.addThreadFilter(worker);
        for (var request : List.of(start, death)) {
            session.resumeWith(request);
            noteThread(session, worker);
            var type = session.type(Lives.class);
            run.note("invoked",
                    type.invokeMethod(worker, Session.method(type, "whoAmI"), List.of(), 1));
        }
        session.runTo(Lives.class, "ended");
        noteThread(session, worker);
        session.finish();
    }

    @Scenario
    public static void suspendedBeforeItsStart(Run run) throws Exception {
        Session session = Session.startAt(run, Lives.class, "unborn");
        ThreadReference worker = (ThreadReference) session.local("worker");
        noteThread(session, worker);
        worker.suspend();
        noteThread(session, worker);
        session.step(StepRequest.STEP_OVER);
        run.check("still suspended", worker.suspendCount() > 1);
        worker.resume();
        session.runTo(Lives.class, "ended");
        session.finish();
    }

    @Scenario
    public static void commandsToAnEndedThread(Run run) throws Exception {
        Session session = Session.startAt(run, Lives.class, "ended");
        ThreadReference worker = (ThreadReference) session.local("worker");
        run.note("suspend", Session.outcome(worker::suspend));
        run.expect("suspended", false, worker.isSuspended());
        run.note("resume", Session.outcome(worker::resume));
        run.note("interrupt", Session.outcome(worker::interrupt));
        StepRequest step = session.requests().createStepRequest(
                worker, StepRequest.STEP_LINE, StepRequest.STEP_OVER);
        run.note("step", Session.outcome(step::enable));
        run.note("force",
                Session.outcome(() -> worker.forceEarlyReturn(session.vm().mirrorOfVoid())));
    }

    @Scenario
    public static void steppedFromStartToEnd(Run run) throws Exception {
        Session session = Session.startAt(run, Lives.class, "unborn");
        ThreadReference worker = (ThreadReference) session.local("worker");
        ThreadStartRequest start = session.requests().createThreadStartRequest();
        start.addThreadFilter(worker);
        session.resumeWith(start);
        session.resumeWith(session.requests().createStepRequest(
                worker, StepRequest.STEP_LINE, StepRequest.STEP_INTO));
        session.enable(session.requests().createStepRequest(
                worker, StepRequest.STEP_LINE, StepRequest.STEP_OVER));
        session.noteEventsUntil(Lives.class, "ended");
        session.finish();
    }

    /** A debugger forgets a thread at its death, and needs a thread for every located event. */
    @Scenario
    public static void lastCallsPrecedeDeath(Run run) throws Exception {
        Session session = Session.startAt(run, Lives.class, "ended");
        MethodEntryRequest entries = session.requests().createMethodEntryRequest();
        entries.addClassFilter("java.lang.Thread");
        session.enable(entries);
        session.enable(session.requests().createThreadDeathRequest());
        Set<ThreadReference> dead = new HashSet<>();
        while (dead.size() < 3) {
            session.vm().resume();
            Event event = session.await().eventIterator().next();
            if (event instanceof ThreadDeathEvent death) {
                dead.add(death.thread());
                run.note(death.thread().name() + " dies in a group",
                        death.thread().threadGroup() != null);
            } else if (session.thread() == null || dead.contains(session.thread())) {
                run.fail("no live thread entered " + ((LocatableEvent) event).location());
            } else if (session.thread().frameCount() == 0) {
                run.fail("no frame is at " + ((LocatableEvent) event).location());
            }
        }
    }

    @Scenario
    public static void firstStepOfTheProgram(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Lives.class));
        session.step(StepRequest.STEP_INTO);
        session.noteStack();
        session.finish();
    }

    @Scenario
    public static void endsOfTheProgram(Run run) throws Exception {
        for (String way : List.of("return", "throw", "exit", "halt")) {
            Session session = Session.start(Launch.of(run, Lives.class).arguments(way));
            session.runTo(Lives.class, "ended");
            session.enable(session.requests().createThreadStartRequest());
            session.enable(session.requests().createThreadDeathRequest());
            session.enable(session.requests().createVMDeathRequest());
            Event event;
            do {
                session.vm().resume();
                EventSet events = session.vm().eventQueue().remove();
                event = events.eventIterator().next();
                run.note(Describe.events(events));
            } while (!(event instanceof VMDeathEvent));
            run.check("it still answers", session.vm().allThreads().size() > 1);
            Session.outcome(session.vm()::resume); // The reply may not outrun the end.
            session.debuggee().noteEnd();
        }
    }

    private static void noteThread(Session session, ThreadReference thread) {
        Run run = session.debuggee().run();
        run.note(thread.name(),
                List.of(thread.status(), thread.isSuspended(), thread.suspendCount(),
                        session.vm().allThreads().contains(thread)));
        run.note("  frames", Session.outcome(() -> run.note("  count", thread.frameCount())));
        run.note("  monitors", Session.outcome(thread::ownedMonitors));
        run.note("  contended", Session.outcome(thread::currentContendedMonitor));
    }
}
