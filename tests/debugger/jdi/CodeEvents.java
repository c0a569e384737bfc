package jdi;

import com.sun.jdi.Field;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.event.WatchpointEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.ExceptionRequest;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.MethodExitRequest;
import com.sun.jdi.request.WatchpointRequest;
import harness.Run;
import harness.Scenario;
import java.util.List;
import targets.Failures;
import targets.Happenings.Cell;
import targets.Happenings;
import targets.Paths;

/** The events that one thread's code causes, and the modifiers that filter them. */
public final class CodeEvents {
    private CodeEvents() {}

    @Scenario(eclipse = true)
    public static void methodEntryAndExit(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "results");
        traceMethods(session, "targets.*");
        traceMethods(session, "java.lang.Float");
        session.noteEventsUntil(Happenings.class, "exceptions");
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void watchpoints(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "start");
        List<Field> fields = List.of(
                session.field(Happenings.class, "total"),
                session.field(Cell.class, "number"),
                session.field(Cell.class, "ratio"),
                session.field(Cell.class, "text"));
        for (Field field : fields) {
            session.enable(session.requests().createAccessWatchpointRequest(field));
            session.enable(session.requests().createModificationWatchpointRequest(field));
        }
        session.noteEventsUntil(Happenings.class, "results");
        session.finish();
    }

    @Scenario
    public static void watchpointsInNativeCode(Run run) throws Exception {
        Session session = Session.startAt(run, Failures.class, "start");
        Field number = session.type("java.io.FileDescriptor").fieldByName("fd");
        WatchpointRequest writes = session.requests().createModificationWatchpointRequest(number);
        writes.addClassFilter("java.io.FileInputStream");
        session.enable(writes);
        session.vm().resume();
        WatchpointEvent event = (WatchpointEvent) session.await().eventIterator().next();
        run.expect("the writer", "open0", event.location().method().name());
        run.expect("the old value", "-1", Describe.value(event.valueCurrent()));
        session.callStatic("java.lang.System", "gc");
        session.clearRequests();
        session.resumeWith(session.requests().createAccessWatchpointRequest(number));
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void instanceFilters(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "start");
        BreakpointRequest breakpoint = session.breakpoint(Cell.class, "set");
        breakpoint.addInstanceFilter(session.object("first"));
        session.enable(breakpoint);
        Field number = session.field(Cell.class, "number");
        WatchpointRequest writes = session.requests().createModificationWatchpointRequest(number);
        writes.addInstanceFilter(session.object("second"));
        session.enable(writes);
        MethodExitRequest exits = session.requests().createMethodExitRequest();
        exits.addClassFilter(session.type(Cell.class));
        exits.addInstanceFilter(session.object("second"));
        session.enable(exits);
        session.noteEventsUntil(Happenings.class, "results");
        session.finish();
    }

    /** Filters apply in their order, so a count counts only what those before it let through. */
    @Scenario
    public static void countFilters(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "start");
        BreakpointRequest countedLast = session.breakpoint(Cell.class, "set");
        countedLast.addInstanceFilter(session.object("second"));
        countedLast.addCountFilter(2);
        session.enable(countedLast);
        BreakpointRequest countedFirst = session.breakpoint(Cell.class, "set");
        countedFirst.addCountFilter(2);
        countedFirst.addInstanceFilter(session.object("second"));
        session.enable(countedFirst);
        for (int expected : new int[] {10, 20}) {
            session.resume();
            run.expect("value", session.vm().mirrorOf(expected), session.local("value"));
        }
        session.noteEventsUntil(Happenings.class, "results");
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void caughtExceptions(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "exceptions");
        ExceptionRequest request = session.requests().createExceptionRequest(null, true, false);
        session.enable(request);
        session.noteEventsUntil(Happenings.class, "end");
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void exceptionsByTypeAndPlace(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "exceptions");
        ReferenceType runtime = session.type(RuntimeException.class);
        ExceptionRequest request = session.requests().createExceptionRequest(runtime, true, true);
        request.addClassExclusionFilter("java.*");
        request.addClassExclusionFilter("jdk.*");
        request.addClassExclusionFilter("*Broken");
        session.enable(request);
        session.noteEventsUntil(Happenings.class, "end");
        session.finish();
    }

    @Scenario
    public static void exceptionsThroughTheVm(Run run) throws Exception {
        Session session = Session.startAt(run, Failures.class, "start");
        session.enable(session.requests().createExceptionRequest(null, true, true));
        session.noteEventsUntil(Failures.class, "end");
        session.finish();
    }

    @Scenario
    public static void callsInTheLibrary(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.Descending.class, "compare");
        traceMethods(session, "*");
        session.noteEventsUntil(Paths.class, "interrupt");
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void uncaughtExceptions(Run run) throws Exception {
        Session session = Session.startAt(run, Happenings.class, "start");
        session.enable(session.requests().createExceptionRequest(null, false, true));
        do {
            session.resume();
            session.noteStack();
        } while (!session.frame().location().method().name().equals("cleanUpAndFail"));
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void classPrepare(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "start");
        ClassPrepareRequest byPattern = session.requests().createClassPrepareRequest();
        byPattern.addClassFilter("targets.Paths$*");
        byPattern.addClassExclusionFilter("*Greeter");
        session.enable(byPattern);
        ClassPrepareRequest bySupertype = session.requests().createClassPrepareRequest();
        bySupertype.addClassFilter(session.type("java.util.Comparator"));
        bySupertype.addClassFilter("targets.*");
        session.enable(bySupertype);
        session.noteEventsUntil(Paths.class, "end");
        session.finish();
    }

    /** Accessors and intrinsics run without frames, unless a debugger asks for them. */
    @Scenario
    public static void breakpointsInReplacedMethods(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "loops");
        session.runTo(Paths.class, "accessor");
        session.noteStack();
        var maximum = session.type(Math.class).concreteMethodByName("max", "(II)I");
        session.resumeWith(session.requests().createBreakpointRequest(maximum.location()));
        session.noteStack();
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void breakpointAtCurrentLocation(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "factorial");
        session.runTo(Paths.class, "factorial");
        run.expect("number at the next hit", "2", Describe.value(session.local("number")));
        session.finish();
    }

    private static void traceMethods(Session session, String classPattern) {
        MethodEntryRequest entries = session.requests().createMethodEntryRequest();
        entries.addClassFilter(classPattern);
        session.enable(entries);
        MethodExitRequest exits = session.requests().createMethodExitRequest();
        exits.addClassFilter(classPattern);
        session.enable(exits);
    }
}
