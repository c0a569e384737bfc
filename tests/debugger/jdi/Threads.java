package jdi;

import com.sun.jdi.ClassType;
import com.sun.jdi.Method;
import com.sun.jdi.MonitorInfo;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadGroupReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.ThreadDeathRequest;
import harness.Run;
import harness.Scenario;
import java.util.List;
import targets.Crowd;

/** Threads and monitors: their states, their events, and what a debugger can do to them. */
public final class Threads {
    private static final List<String> LIVING =
            List.of("main", "waiter", "sleeper", "parker", "blocked");

    private Threads() {}

    @Scenario(eclipse = true)
    public static void threadDump(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "gathered");
        for (String name : LIVING) {
            noteThread(run, session.thread(name));
        }
        for (String name : List.of("OUTER", "INNER", "SIGNAL")) {
            ObjectReference lock = (ObjectReference) session.staticValue(Crowd.class, name);
            run.note(name + " owner", Describe.value(lock.owningThread()));
            run.note(name + " entries", lock.entryCount());
        }
        ObjectReference signal = (ObjectReference) session.staticValue(Crowd.class, "SIGNAL");
        run.expect("waiting", "[thread waiter]", Describe.values(signal.waitingThreads()));
        session.finish();
    }

    @Scenario
    public static void unbornAndEnded(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "gathered");
        for (String name : List.of("unborn", "ended")) {
            ThreadReference thread = (ThreadReference) session.local(name);
            run.note(thread.name() + " status", thread.status());
            run.note("group", thread.threadGroup() == null ? "none" : thread.threadGroup().name());
            run.expect("listed", false, session.vm().allThreads().contains(thread));
            run.note("frames", Session.outcome(thread::frames));
        }
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void groups(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "gathered");
        ThreadGroupReference crowd = session.thread("waiter").threadGroup();
        run.note("threads", crowd.threads().stream().map(ThreadReference::name).sorted().toList());
        for (ThreadGroupReference group = crowd; group != null; group = group.parent()) {
            run.note("group", group.name());
        }
        run.check("the subgroups of main", List.of(crowd).equals(crowd.parent().threadGroups()));
        run.expect("top", "system", session.vm().topLevelThreadGroups().get(0).name());
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void startAndDeath(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "start");
        session.enable(session.requests().createThreadStartRequest());
        session.noteEventsUntil(Crowd.class, "gathered");
        for (String name : List.of("waiter", "sleeper")) {
            ThreadDeathRequest death = session.requests().createThreadDeathRequest();
            death.addThreadFilter(session.thread(name));
            session.enable(death);
        }
        session.noteEventsUntil(Crowd.class, "end");
        session.finish();
    }

    /** Each thread's events are in a fixed order, though two threads' are not. */
    @Scenario
    public static void monitorEvents(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "start");
        EventRequestManager requests = session.requests();
        var contended = requests.createMonitorContendedEnterRequest();
        contended.addClassFilter(Crowd.class.getName());
        session.resumeWith(contended);
        noteThread(run, session.thread());
        var entered = requests.createMonitorContendedEnteredRequest();
        entered.addThreadFilter(session.thread());
        session.resumeWith(entered);
        noteThread(run, session.thread());
        session.finish();
    }

    @Scenario
    public static void waitEvents(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "start");
        EventRequestManager requests = session.requests();
        var wait = requests.createMonitorWaitRequest();
        wait.addClassFilter(Crowd.Lock.class.getName());
        session.resumeWith(wait);
        for (ThreadReference thread : List.of(session.thread(), session.thread("main"))) {
            var waited = requests.createMonitorWaitedRequest();
            waited.addThreadFilter(thread);
            waited.addClassFilter(Crowd.Lock.class.getName());
            session.resumeWith(waited);
        }
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void suspendPolicies(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "start");
        BreakpointRequest own = session.breakpoint(Crowd.class, "visit");
        own.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        session.resumeWith(own);
        run.expect("the event's thread", 1, session.thread().suspendCount());
        run.expect("main", 0, session.thread("main").suspendCount());
        BreakpointRequest none = session.breakpoint(Crowd.class, "gathered");
        none.setSuspendPolicy(EventRequest.SUSPEND_NONE);
        session.enable(none);
        session.enable(session.breakpoint(Crowd.class, "end"));
        session.thread().resume();
        EventSet passed = session.await();
        run.expect("policy", EventRequest.SUSPEND_NONE, passed.suspendPolicy());
        run.expect("policy", EventRequest.SUSPEND_ALL, session.next().suspendPolicy());
        run.expect("another thread", 1, session.thread("Reference Handler").suspendCount());
        session.finish();
    }

    @Scenario
    public static void strongestPolicyWins(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "start");
        for (int policy : new int[] {EventRequest.SUSPEND_NONE, EventRequest.SUSPEND_ALL}) {
            BreakpointRequest request = session.breakpoint(Crowd.class, "visit");
            request.setSuspendPolicy(policy);
            request.addThreadFilter(session.thread());
            session.enable(request);
        }
        run.expect("policy", EventRequest.SUSPEND_ALL, session.resume().suspendPolicy());
        run.expect("suspensions", 1, session.thread().suspendCount());
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void suspendCounts(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "gathered");
        ThreadReference sleeper = session.thread("sleeper");
        session.vm().suspend();
        sleeper.suspend();
        run.expect("after three suspensions", 3, sleeper.suspendCount());
        session.vm().resume();
        run.expect("main", 1, session.thread().suspendCount());
        for (int expected : new int[] {1, 0, 0}) {
            sleeper.resume();
            run.expect("after a resumption", expected, sleeper.suspendCount());
        }
        run.expect("frames", "IncompatibleThreadStateException", Session.outcome(sleeper::frames));
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void interruptAndStop(Run run) throws Exception {
        Session session = Session.startAt(run, Crowd.class, "gathered");
        ClassType type = session.type(IllegalArgumentException.class);
        Method constructor = type.concreteMethodByName("<init>", "()V");
        ObjectReference exception = type.newInstance(
                session.thread(), constructor, List.of(), ClassType.INVOKE_SINGLE_THREADED);
        exception.disableCollection();
        session.enable(session.breakpoint(Crowd.class, "early"));
        session.thread("waiter").interrupt();
        session.thread("waiter").resume();
        session.next();
        session.noteStack();
        session.thread("sleeper").stop(exception);
        session.thread("sleeper").resume();
        session.thread("sleeper").resume();
        session.next();
        run.check("it caught the very exception", exception.equals(session.local("early")));
        session.detach();
        run.note("output", session.debuggee().awaitOutput().lines().sorted().toList());
    }

    static void noteThread(Run run, ThreadReference thread) throws Exception {
        run.note(thread.name() + " status", thread.status());
        run.note("  waits for", Describe.value(thread.currentContendedMonitor()));
        run.note("  owns", Describe.values(thread.ownedMonitors()));
        for (MonitorInfo monitor : thread.ownedMonitorsAndFrames()) {
            run.note("  a monitor at depth", monitor.stackDepth());
        }
        for (StackFrame frame : thread.frames()) {
            run.note("  " + Describe.line(frame.location()));
        }
    }
}
