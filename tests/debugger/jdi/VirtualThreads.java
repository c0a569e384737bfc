package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.ThreadDeathEvent;
import com.sun.jdi.event.ThreadStartEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.ThreadStartRequest;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import targets.Couriers;

/** What JDWP 21 adds, and the rest of the protocol as it applies to a virtual thread. */
public final class VirtualThreads {
    private static final List<String> NAMES = List.of("idler", "queuer", "rival", "courier");

    private VirtualThreads() {}

    static boolean isVirtual(ThreadReference thread) throws ReflectiveOperationException {
        return (Boolean) ThreadReference.class.getMethod("isVirtual").invoke(thread);
    }

    private static ThreadReference threadIn(Session session, String field) throws Exception {
        return (ThreadReference) session.staticValue(Couriers.class, field);
    }

    private static void note(Run run, ThreadReference thread) throws Exception {
        run.note(thread.name() + " virtual " + isVirtual(thread) + ", status " + thread.status()
                + ", suspended " + thread.suspendCount() + ", in " + thread.threadGroup().name()
                + ", awaits a monitor " + (thread.currentContendedMonitor() != null));
        for (StackFrame frame : thread.frames()) {
            run.note("  " + Describe.line(frame.location()));
        }
    }

    private static List<String> listed(Session session) {
        return session.vm().allThreads().stream().map(ThreadReference::name)
                .filter(NAMES::contains).sorted().toList();
    }

    @Scenario(since = 21)
    public static void inspection(Run run) throws Exception {
        Session session = Session.startAt(run, Couriers.class, "waiting");
        run.note("main is virtual", isVirtual(session.thread()));
        run.note("listed", listed(session));
        ThreadReference idler = threadIn(session, "idler");
        note(run, idler);
        note(run, threadIn(session, "queuer"));
        run.note("members", idler.threadGroup().threads());
        for (StackFrame frame : idler.frames()) {
            if (frame.location().method().name().equals("idle")) {
                run.note(Describe.variables(frame));
            }
        }
        run.note("popping", Session.outcome(() -> idler.popFrames(idler.frame(0))));
        session.runTo(Couriers.class, "end");
        ThreadReference queuer = threadIn(session, "queuer");
        run.note("ended", queuer.status() + " " + isVirtual(queuer));
        session.finish();
    }

    @Scenario(since = 21)
    public static void listing(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Couriers.class)
                .agent("server=y,suspend=y,includevirtualthreads=y,address=127.0.0.1:0").start());
        session.runTo(Couriers.class, "waiting");
        run.note("listed", listed(session));
        session.runTo(Couriers.class, "end");
        run.note("listed", listed(session));
        session.finish();
    }

    @Scenario(since = 21)
    public static void startsAndDeaths(Run run) throws Exception {
        Session session = Session.startAt(run, Couriers.class, "begin");
        ThreadStartRequest platform = session.requests().createThreadStartRequest();
        ThreadStartRequest.class.getMethod("addPlatformThreadsOnlyFilter").invoke(platform);
        session.enable(platform);
        session.enable(session.requests().createThreadStartRequest());
        session.enable(session.requests().createThreadDeathRequest());
        EventRequest end = session.enable(session.breakpoint(Couriers.class, "end"));
        Set<String> seen = new TreeSet<>();
        for (boolean isOver = false; !isOver;) {
            session.vm().resume();
            for (Event event : session.await()) {
                isOver |= event.request() == end;
                if (event instanceof ThreadStartEvent start) {
                    String name = isVirtual(start.thread()) ? start.thread().name() : "platform";
                    seen.add(name + " starts" + (event.request() == platform ? ", filtered" : ""));
                } else if (event instanceof ThreadDeathEvent death && isVirtual(death.thread())) {
                    seen.add(death.thread().name() + " ends");
                }
            }
        }
        run.note("seen", seen);
        session.finish();
    }

    @Scenario(since = 21)
    public static void stepsAcrossYields(Run run) throws Exception {
        Session session = Session.start(Launch.of(run, Couriers.class).arguments("rival"));
        session.runTo(Couriers.class, "first");
        session.noteStack();
        int[] depths = {STEP_OVER, STEP_OVER, STEP_INTO, STEP_OVER, STEP_OUT, STEP_OVER, STEP_OVER,
                STEP_INTO, STEP_INTO, STEP_INTO, STEP_INTO, STEP_INTO};
        for (int depth : depths) {
            session.step(depth);
            run.note(Describe.variables(session.frame()));
        }
        session.finish();
    }

    /** HotSpot 25 computes wrong values in a virtual thread after a frame has been popped. */
    @Scenario(compared = false, since = 21)
    public static void changes(Run run) throws Exception {
        Session session = Session.startAt(run, Couriers.class, "carried");
        run.expect("invoked", session.vm().mirrorOf(42),
                session.callStatic(Couriers.class.getName(), "carry", session.vm().mirrorOf(21)));
        session.thread().popFrames(session.frame());
        session.runTo(Couriers.class, "carried");
        session.setLocal("doubled", session.vm().mirrorOf(10));
        session.runTo(Couriers.class, "carry");
        session.thread().forceEarlyReturn(session.vm().mirrorOf(100));
        session.runTo(Couriers.class, "end");
        session.detach();
        run.expect("output", "delivered 111\nrest\n", session.debuggee().awaitOutput());
    }

    @Scenario(since = 21)
    public static void suspendsAndInterruptsUnmounted(Run run) throws Exception {
        Session session = Session.startAt(run, Couriers.class, "begin");
        BreakpointRequest end = session.breakpoint(Couriers.class, "end");
        end.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        EventSet atEnd = session.resumeWith(end);
        ThreadReference idler = threadIn(session, "idler");
        idler.suspend();
        note(run, idler);
        idler.resume();
        idler.interrupt();
        session.debuggee().process().await("rest");
        atEnd.resume();
        session.finish();
    }
}
