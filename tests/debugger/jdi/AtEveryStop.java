package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_MIN;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.ClassType;
import com.sun.jdi.Field;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.ExceptionRequest;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.MethodExitRequest;
import harness.Run;
import harness.Scenario;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import targets.Stops;

/** Does one thing at each kind of event in turn, and follows the thread from there. */
public final class AtEveryStop {
    private enum Stop {
        ENTRY, BREAKPOINT, READ, WRITE, THROW, WAIT, WAITED, NATIVE_ENTRY, NATIVE_EXIT, EXIT
    }

    private interface Action {
        void doIn(Session session) throws Exception;
    }

    private AtEveryStop() {}

    @Scenario
    public static void stepInto(Run run) throws Exception {
        atEveryStop(run, session -> session.step(STEP_INTO));
    }

    /** HotSpot loses a step over that begins in a native method. */
    // HotSpot 25 loses a step that begins at a method's exit.
    @Scenario(until = 21)
    public static void stepOver(Run run) throws Exception {
        Set<Stop> inJava = EnumSet.complementOf(EnumSet.range(Stop.WAIT, Stop.NATIVE_EXIT));
        atStops(run, inJava, session -> session.step(STEP_OVER));
    }

    @Scenario
    public static void stepOut(Run run) throws Exception {
        atEveryStop(run, session -> session.step(STEP_OUT));
    }

    /** At the end of a wait or of a synchronized method, the thread owns the monitor only here. */
    @Scenario
    public static void readMonitors(Run run) throws Exception {
        Set<Stop> stops = EnumSet.complementOf(EnumSet.of(Stop.WAITED, Stop.EXIT));
        atStops(run, stops, session -> Threads.noteThread(run, session.thread()));
    }

    @Scenario
    public static void invoke(Run run) throws Exception {
        atEveryStop(run, AtEveryStop::collect);
    }

    @Scenario
    public static void pop(Run run) throws Exception {
        atEveryStop(run, session -> pop(session, 0));
    }

    @Scenario
    public static void popTwoAndInvoke(Run run) throws Exception {
        atEveryStop(run, session -> {
            pop(session, 1);
            collect(session);
        });
    }

    @Scenario
    public static void popAndReturn(Run run) throws Exception {
        atEveryStop(run, session -> {
            pop(session, 0);
            forceReturn(session);
        });
    }

    @Scenario
    public static void forceReturn(Run run) throws Exception {
        atEveryStop(run, AtEveryStop::forceReturn);
    }

    /** At the exit from a synchronized method, HotSpot unlocks twice. */
    // On HotSpot 25 the exception leaves a spurious wake-up behind.
    @Scenario(until = 21)
    public static void throwException(Run run) throws Exception {
        atStops(run, EnumSet.complementOf(EnumSet.of(Stop.EXIT)), session -> {
            ClassType type = session.type(ArithmeticException.class);
            ObjectReference exception =
                    type.newInstance(session.thread(), type.concreteMethodByName("<init>", "()V"),
                            List.of(), ClassType.INVOKE_SINGLE_THREADED);
            session.thread().stop(exception);
        });
    }

    private static void collect(Session session) throws Exception {
        session.callStatic(Stops.class.getName(), "collect");
    }

    private static void pop(Session session, int depth) throws Exception {
        session.thread().popFrames(session.thread().frame(depth));
    }

    private static void forceReturn(Session session) throws Exception {
        session.thread().forceEarlyReturn(session.vm().mirrorOf("forced"));
    }

    private static void atEveryStop(Run run, Action action) throws Exception {
        atStops(run, EnumSet.allOf(Stop.class), action);
    }

    private static void atStops(Run run, Set<Stop> stops, Action action) throws Exception {
        Session session = Session.startAt(run, Stops.class, "round");
        for (Stop stop : stops) {
            run.note("at", stop);
            session.resumeWith(request(session, stop));
            run.note("the action", Session.outcome(() -> action.doIn(session)));
            session.noteStack();
            session.step(STEP_MIN, STEP_INTO, Session.LIBRARY);
            session.runTo(Stops.class, "round");
            run.note("outcome", Describe.value(session.staticValue(Stops.class, "stored")));
        }
    }

    private static EventRequest request(Session session, Stop stop) throws Exception {
        EventRequestManager requests = session.requests();
        Field stored = session.field(Stops.class, "stored");
        ObjectReference lock = (ObjectReference) session.staticValue(Stops.class, "LOCK");
        return switch (stop) {
            case ENTRY -> counted(entries(session, Stops.class), 3);
            case BREAKPOINT -> session.breakpoint(Stops.class, "line");
            case READ -> requests.createAccessWatchpointRequest(stored);
            case WRITE -> counted(requests.createModificationWatchpointRequest(stored), 2);
            case THROW -> throwsIn(session);
            case WAIT -> {
                var request = requests.createMonitorWaitRequest();
                request.addInstanceFilter(lock);
                yield request;
            }
            case WAITED -> {
                var request = requests.createMonitorWaitedRequest();
                request.addInstanceFilter(lock);
                yield request;
            }
            case NATIVE_ENTRY -> counted(entries(session, Runtime.class), 2);
            case NATIVE_EXIT -> counted(exits(session, Runtime.class), 2);
            case EXIT -> exits(session, Stops.class);
        };
    }

    private static EventRequest throwsIn(Session session) {
        ExceptionRequest request = session.requests().createExceptionRequest(null, true, true);
        request.addClassFilter(Stops.class.getName());
        return request;
    }

    private static EventRequest entries(Session session, Class<?> target) {
        MethodEntryRequest request = session.requests().createMethodEntryRequest();
        request.addClassFilter(target.getName());
        return request;
    }

    private static EventRequest exits(Session session, Class<?> target) {
        MethodExitRequest request = session.requests().createMethodExitRequest();
        request.addClassFilter(target.getName());
        return request;
    }

    private static EventRequest counted(EventRequest request, int count) {
        request.addCountFilter(count);
        return request;
    }
}
