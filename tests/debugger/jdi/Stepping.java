package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_LINE;
import static com.sun.jdi.request.StepRequest.STEP_MIN;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.MethodExitRequest;
import com.sun.jdi.request.StepRequest;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import harness.Strata;
import java.nio.file.Path;
import java.util.Map;
import targets.Paths;
import targets.Redo;

/** Steps of each size and depth, with and without filters. */
public final class Stepping {
    private Stepping() {}

    @Scenario(eclipse = true)
    public static void intoByLine(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "start");
        stepUntilEntering(session, "indirectCalls", STEP_LINE, STEP_INTO);
        session.finish();
    }

    @Scenario
    public static void intoByBytecode(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "start");
        stepUntilEntering(session, "indirectCalls", STEP_MIN, STEP_INTO);
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void overByLine(Run run) throws Exception {
        stepOverEachMethod(run, STEP_LINE);
    }

    @Scenario
    public static void overByBytecode(Run run) throws Exception {
        stepOverEachMethod(run, STEP_MIN);
    }

    @Scenario(eclipse = true)
    public static void out(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "bottom");
        for (int frame = 0; frame < 3; frame++) {
            session.step(STEP_OUT);
            session.noteStack();
        }
        session.runTo(Paths.class, "throw");
        session.step(STEP_OUT);
        session.step(STEP_OUT);
        session.finish();
    }

    @Scenario
    public static void throughLambdasReflectionAndHandles(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "indirect");
        stepUntilEntering(session, "main", STEP_LINE, STEP_INTO);
        session.finish();
    }

    /** The step must not stop in the class loader that the VM calls, though nothing filters it. */
    @Scenario
    public static void acrossFirstUseOfClass(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "firstUse");
        while (!session.frame().location().method().name().equals("main")) {
            session.step(STEP_LINE, STEP_INTO);
            String type = session.frame().location().declaringType().name();
            run.check("in the program", type.startsWith(Paths.class.getName()));
        }
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void outOfComparatorIntoExcludedClass(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.Descending.class, "compare");
        session.step(STEP_OUT);
        run.expect("events", 1, session.step(STEP_OUT).size());
        run.expect("method", "sorting", session.frame().location().method().name());
        session.runTo(Paths.class, "end");
        session.finish();
    }

    @Scenario
    public static void intoLibraryWithoutFilters(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.Descending.class, "compare");
        for (int count = 0; count < 25; count++) {
            session.step(STEP_LINE, STEP_INTO);
        }
        session.finish();
    }

    @Scenario
    public static void intoSleepWhileInterrupted(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "sleep");
        session.step(STEP_INTO);
        session.detach();
        session.debuggee().expectEnd(0, "interrupted\ndone\n");
    }

    @Scenario(eclipse = true)
    public static void eventsAtOneLocationComeTogether(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "loops");
        session.step(STEP_OVER);
        session.enable(session.breakpoint(Paths.class, "accessor"));
        session.enable(session.breakpoint(Paths.class, "accessor"));
        MethodEntryRequest entries = session.requests().createMethodEntryRequest();
        entries.addClassFilter(Paths.class.getName());
        session.enable(entries);
        MethodExitRequest exits = session.requests().createMethodExitRequest();
        exits.addClassFilter(Paths.class.getName());
        session.enable(exits);
        for (int count = 0; count < 12; count++) {
            session.step(count < 3 ? STEP_LINE : STEP_MIN, STEP_INTO, Session.LIBRARY);
        }
        session.finish();
    }

    /** A step that a breakpoint in a callee interrupts is still pending afterward. */
    @Scenario
    public static void pendingAcrossBreakpoint(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "start");
        StepRequest step =
                session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_OVER);
        session.enable(step);
        session.runTo(Paths.class, "accessor");
        session.noteEventsUntil(Paths.class, "end");
        session.finish();
    }

    @Scenario
    public static void outAcrossRedefinition(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "inner");
        session.enable(session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_OUT));
        byte[] edited = Sources.edited(run, Redo.class, "* 2", "* 3");
        session.vm().redefineClasses(Map.of(session.type(Redo.class), edited));
        session.resume();
        session.finish();
    }

    @Scenario
    public static void withCountAndClassFilters(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "loops");
        StepRequest fifth =
                session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_OVER);
        fifth.addCountFilter(5);
        session.resumeWith(fifth);
        session.runTo(Paths.class, "firstUse");
        StepRequest only =
                session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_INTO);
        only.addClassFilter("*Descending");
        session.resumeWith(only);
        session.finish();
    }

    @Scenario
    public static void withoutLineNumbers(Run run) throws Exception {
        Path classes = Sources.compile(run, Sources.file(Paths.class), "-g:none");
        Session session = Session.start(Launch.of(run, Paths.class).classPath(classes.toString()));
        session.runToMethod(Paths.class.getName(), "factorial");
        for (int depth : new int[] {STEP_OVER, STEP_OVER, STEP_INTO, STEP_INTO, STEP_OUT}) {
            session.step(depth);
        }
        session.noteStack();
        run.note("source", Session.outcome(session.type(Paths.class)::sourceName));
        session.finish();
    }

    /** Two lines of Java stand for each of a template's, and the first of the method for none. */
    @Scenario
    public static void byTheLinesOfAStratum(Run run) throws Exception {
        String map = String.join("\r\n", "SMAP", "Paths.java", "Page", "*S Page", "*F",
                "1 page.tpl", "2 part.tpl", "*L",
                "7#1,2:" + (Sources.line(Paths.class, "loops") + 1) + ",2",
                "7#2,9:" + (Sources.line(Paths.class, "loops") + 6), "*E", "");
        for (String stratum : new String[] {"", "Java", "Unknown"}) {
            Session session = Session.start(Strata.launch(run, Paths.class, map));
            session.vm().setDefaultStratum(stratum);
            session.runToMethod(Paths.class.getName(), "loops");
            stepUntilEntering(session, "main", STEP_LINE, STEP_OVER);
            session.finish();
        }
    }

    private static void stepOverEachMethod(Run run, int size) throws Exception {
        Session session = Session.startAt(run, Paths.class, "start");
        for (String label : new String[] {"loops", "factorial", "throw", "indirect", "firstUse"}) {
            session.runTo(Paths.class, label);
            stepUntilEntering(session, "main", size, STEP_OVER);
        }
        session.finish();
    }

    private static void stepUntilEntering(Session session, String method, int size, int depth)
            throws Exception {
        do {
            session.step(size, depth, Session.LIBRARY);
            session.debuggee().run().note("  " + Describe.variables(session.frame()));
        } while (!session.frame().location().method().name().equals(method));
    }
}
