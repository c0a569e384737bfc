package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_MIN;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import agent.AgentJar;
import agent.CaptureAgent;
import com.sun.jdi.Field;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import targets.Polling;
import targets.Redo;

/** Redefining classes while they run. */
public final class HotSwap {
    private HotSwap() {}

    @Scenario(eclipse = true)
    public static void runningFramesBecomeObsolete(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "inner");
        swap(session, Redo.class, "number * 2", "number * 3", "\"hello\"", "\"swapped\"");
        run.expect("the changed frame is obsolete", true, methodAt(session, 0).isObsolete());
        run.expect("frames", 3, session.thread().frameCount());
        session.runTo(Redo.class, "return");
        run.expect("a new call is obsolete", false, methodAt(session, 0).isObsolete());
        run.expect("doubled", "33", Describe.value(session.local("doubled")));
        session.finish();
    }

    @Scenario
    public static void unchangedFramesStayReadable(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "inner");
        swap(session, Redo.class, "\"hello\"", "\"swapped\"");
        run.expect("obsolete", false, methodAt(session, 0).isObsolete());
        session.noteStack();
        session.step(STEP_OVER);
        session.step(STEP_OUT);
        session.runTo(Redo.class, "after");
        session.finish();
    }

    @Scenario(eclipse = true)
    public static void swapPopAndStepOver(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "outer");
        swap(session, Redo.class, "round += 10", "round += 100");
        session.thread().popFrames(session.frame());
        session.step(STEP_OVER);
        run.expect("line", Sources.line(Redo.class, "call") + 1,
                session.frame().location().lineNumber());
        run.expect("result", "1550", Describe.value(session.local("result")));
        session.finish();
    }

    @Scenario
    public static void obsoleteFramesCanBeStepped(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "inner");
        swap(session, Redo.class, "number * 2", "number * 3", "round += 10", "round += 100");
        run.note("arguments", Session.outcome(() -> session.frame().getArgumentValues()));
        run.note("variables", Session.outcome(() -> session.frame().visibleVariables()));
        run.note("monitors", session.thread().ownedMonitorsAndFrames().size());
        session.step(STEP_MIN, STEP_OVER);
        session.step(STEP_OVER);
        session.step(STEP_OUT);
        session.step(STEP_INTO);
        session.finish();
    }

    @Scenario
    public static void movedLinesAndRenamedVariables(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "return");
        swap(session, Redo.class, "static int calls;", "\n\n\nstatic int calls;", "doubled",
                "twice");
        session.noteStack();
        session.step(STEP_OVER);
        session.finish();
    }

    @Scenario
    public static void watchpointsSurvive(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "call");
        Field calls = session.field(Redo.class, "calls");
        session.enable(session.requests().createModificationWatchpointRequest(calls));
        session.resume();
        swap(session, Redo.class, "return \"hello\"", "calls = 7; return \"hello\"");
        session.resume();
        session.resume();
        session.finish();
    }

    @Scenario
    public static void whileTheProgramRuns(Run run) throws Exception {
        Session session = new Session(Launch.of(run, Polling.class).running());
        session.debuggee().process().await("polling");
        swap(session, Polling.class, "return false", "return true");
        session.debuggee().process().sendLine("end");
        session.debuggee().expectEnd(0, "polling\nreleased\n");
    }

    @Scenario
    public static void swapsPassThroughAgents(Run run) throws Exception {
        Session session = startWithAgent(run);
        ReferenceType type = session.type(Throwable.class);
        session.vm().redefineClasses(Map.of(type, Sources.classFile(Throwable.class)));
        String constants = new String(type.constantPool(), StandardCharsets.ISO_8859_1);
        run.check("the agent has patched it again", constants.contains("CaptureStorage"));
        session.finish();
    }

    @Scenario
    public static void agentsClearBreakpoints(Run run) throws Exception {
        Session session = startWithAgent(run);
        session.enable(session.breakpoint(Redo.class, "inner"));
        session.callStatic(CaptureAgent.class.getName(), "retransform",
                session.type(Redo.class).classObject());
        session.runTo(Redo.class, "greeting");
        run.expect("stopped in", "greeting", methodAt(session, 0).name());
        session.finish();
    }

    @Scenario
    public static void refusedSwapsChangeNothing(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "inner");
        ReferenceType type = session.type(Redo.class);
        byte[] changed = Sources.edited(run, Redo.class, "\"hello\"", "\"swapped\"");
        byte[] truncated = Arrays.copyOf(changed, changed.length / 2);
        Map<ReferenceType, byte[]> halfGood =
                Map.of(type, changed, session.type(Redo.Derived.class), truncated);
        try {
            session.vm().redefineClasses(halfGood);
            run.fail("a damaged class was accepted");
        } catch (ClassFormatError refused) {
            run.note("refused");
        }
        run.expect("obsolete", false, methodAt(session, 0).isObsolete());
        session.finish();
    }

    @Scenario
    public static void inheritedAndDefaultMethods(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "call");
        session.runTo(Redo.class, "call");
        swap(session, Redo.Base.class, "\"base\"", "\"new base\"");
        swap(session, Redo.Shape.class, "\"shape\"", "\"new shape\"");
        session.finish();
    }

    @Scenario(compared = false, eclipse = true)
    public static void addedLambdaAndMethod(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "call");
        session.runTo(Redo.class, "call");
        swap(session, Redo.class,
                "return \"hello\";", "return java.util.Optional.of(2).map(n -> added(n)).get();",
                "static void unused() {}", "static String added(int n) { return \"added \" + n; }");
        ReferenceType type = session.type(Redo.class);
        run.expect("the removed method", List.of(), List.copyOf(type.methodsByName("unused")));
        session.runToMethod(type.name(), "added");
        run.expect("n", "2", Describe.value(session.local("n")));
        session.detach();
        session.debuggee().expectEnd(0,
                "1050 hello base shape\n1055 added 2 base shape\n2 false\n[true, a, 1.0]\n");
    }

    @Scenario(compared = false)
    public static void addedAndRemovedOverrides(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "call");
        swap(session, Redo.Derived.class, "// members",
                "String label() { return \"own\"; } public String name() { return \"round\"; }");
        session.runTo(Redo.class, "call");
        swap(session, Redo.Derived.class);
        session.detach();
        session.debuggee().expectEnd(0,
                "1050 hello own round\n1055 hello base shape\n2 false\n[true, a, 1.0]\n");
    }

    @Scenario(compared = false)
    public static void oldCodeCallsRemovedMethod(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "after");
        swap(session, Redo.class, "truth()", "verity()");
        session.detach();
        String output = session.debuggee().awaitOutput();
        run.expectContains("the output", "java.lang.NoSuchMethodError", output);
        run.expectContains("the output", "truth", output);
    }

    /** Redefines the class with its source edited: old text, new text, old, new... */
    public static void swap(Session session, Class<?> target, String... edits) throws Exception {
        byte[] bytes = Sources.edited(session.debuggee().run(), target, edits);
        session.vm().redefineClasses(Map.of(session.type(target.getName()), bytes));
    }

    private static Session startWithAgent(Run run) throws Exception {
        return Session.startAt(run, Redo.class, "call", "-javaagent:" + AgentJar.capturing(run));
    }

    private static Method methodAt(Session session, int depth) throws Exception {
        return session.thread().frame(depth).location().method();
    }
}
