package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_MIN;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.StackFrame;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jdb.Jdb;
import targets.Medley;
import targets.Paths;
import targets.Redo;
import targets.Specimen;

/** The operand stack, and the locals of a class without a variable table. HotSpot shows neither. */
public final class WholeFrame {
    private static final String SHOW_OPERANDS = "-XX:+ShowOperands";
    private static final String INFER_LOCALS = "-XX:+InferLocals";
    private static final List<String> ARITHMETIC_STACKS =
            List.of("", "100", "100 200", "300", "300 300", "90000");

    private WholeFrame() {}

    @Scenario(compared = false)
    public static void operandsInJdb(Run run) throws Exception {
        var debuggee = Launch.ofExample(run, "Arithmetic").options(SHOW_OPERANDS).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.EXAMPLE_SOURCES);
        jdb.type("stop in Arithmetic.calculate");
        String move = "cont";
        for (String expected : ARITHMETIC_STACKS) {
            List<String> values = jdb.type(move, "locals").lines()
                    .filter(line -> line.startsWith("$op"))
                    .map(line -> line.substring(line.indexOf("= ") + 2))
                    .toList();
            run.expect("operands", expected, String.join(" ", values));
            move = "stepi";
        }
        run.expectContains("print", "= 90001", jdb.type("print $op0 + 1"));
        jdb.type("set $op0 = 7", "cont");
        debuggee.expectEnd(0, "7\n3\n");
    }

    @Scenario(compared = false, eclipse = true)
    public static void operandsByBytecode(Run run) throws Exception {
        Session session = Session.start(Launch.ofExample(run, "Arithmetic").options(SHOW_OPERANDS));
        session.runToMethod("Arithmetic", "calculate");
        for (String expected : ARITHMETIC_STACKS) {
            run.expect("operands", expected, operands(session.frame()).replace("int:", ""));
            session.step(STEP_MIN, STEP_INTO);
        }
    }

    @Scenario(compared = false)
    public static void operandsOfCaller(Run run) throws Exception {
        Session session = Session.startAt(run, Redo.class, "inner", SHOW_OPERANDS);
        StackFrame main = session.thread().frame(2);
        run.check("a long is one variable: " + operands(main),
                operands(main).startsWith("long:1000"));
        main.setValue(main.visibleVariableByName("$op0"), session.vm().mirrorOf(5000L));
        session.detach();
        run.expectContains("the output", "5050 hello", session.debuggee().awaitOutput());
    }

    @Scenario(compared = false)
    public static void operandsOfEachType(Run run) throws Exception {
        Session session = Session.startAt(run, Specimen.class, "mix", SHOW_OPERANDS);
        for (int load = 0; load < 9; load++) {
            session.step(STEP_MIN, STEP_INTO);
        }
        run.expect("operands",
                "int:1 int:1 int:99 int:2 int:3 long:4 float:5.0 double:6.0 java.lang.String:\"7\"",
                operands(session.frame()));
        session.setLocal("$op8", session.vm().mirrorOf("set"));
        session.detach();
        run.expectContains("the output", "6.0 set\n", session.debuggee().awaitOutput());
    }

    /** Handlers, monitors, objects under construction and call sites all have readable stacks. */
    @Scenario(compared = false)
    public static void operandsAreAlwaysReadable(Run run) throws Exception {
        Session session = Session.startAt(run, Paths.class, "start", SHOW_OPERANDS);
        List<String> seen = new ArrayList<>();
        while (!session.frame().location().method().name().equals("sorting")) {
            session.step(STEP_MIN, STEP_INTO, Session.LIBRARY);
            session.noteStack();
            seen.add(operands(session.frame()));
        }
        run.expectContains("the stacks", ":a java.lang.IllegalStateException", seen.toString());
    }

    /** The library has no variable tables, and its method handles have frames of every shape. */
    @Scenario(compared = false)
    public static void libraryFramesAreReadable(Run run) throws Exception {
        Session session = Session.startAt(run, Medley.class, "round", SHOW_OPERANDS);
        Set<String> types = new HashSet<>();
        session.enable(session.requests().createStepRequest(session.thread(), STEP_MIN, STEP_INTO));
        for (int step = 0; step < 2500; step++) {
            session.vm().resume();
            session.await();
            int shown = Math.min(2, session.thread().frameCount());
            for (StackFrame frame : session.thread().frames(0, shown)) {
                if (!frame.location().method().isNative()) {
                    frame.getValues(frame.visibleVariables()).values().stream()
                            .filter(Objects::nonNull)
                            .forEach(value -> types.add(value.type().name()));
                }
            }
        }
        run.check("it met a method handle", types.toString().contains("MethodHandle"));
    }

    @Scenario(compared = false)
    public static void inferredLocalsFollowReusedSlots(Run run) throws Exception {
        Path classes = Sources.compile(run, Places.EXAMPLE_SOURCES.resolve("SlotReuse.java"));
        Launch launch = new Launch(run, "SlotReuse").classPath(classes.toString());
        Session session = Session.start(launch.options(INFER_LOCALS));
        session.runToMethod("SlotReuse", "blocks");
        run.expect("arguments", 2, session.frame().location().method().arguments().size());
        run.expect("at the start", List.of("int:1", "int:2"), values(session.frame()));
        stepLines(session, 2);
        run.expect("in the first block", List.of("int:1", "int:2", "int:2", "int:3"),
                values(session.frame()));
        stepLines(session, 5);
        run.expect("at the end", List.of("int:1", "int:2", "int:7", "long:" + (1L << 40)),
                values(session.frame()));
    }

    @Scenario(compared = false, eclipse = true)
    public static void inferredArguments(Run run) throws Exception {
        Path classes = Sources.compile(run, Sources.file(Specimen.class));
        Launch launch = Launch.of(run, Specimen.class).classPath(classes + ":" + Places.CLASSES);
        Session session = Session.start(launch.options(INFER_LOCALS));
        session.runTo(Specimen.class, "mix");
        run.expect("arguments",
                List.of("boolean:true", "byte:1", "char:c", "double:6.0", "float:5.0", "int:3",
                        "java.lang.String:\"7\"", "long:4", "short:2"),
                values(session.frame()));
        run.expectContains("the caller's locals", "targets.Specimen:a targets.Specimen",
                values(session.thread().frame(1)).toString());
    }

    private static void stepLines(Session session, int count) throws InterruptedException {
        for (int step = 0; step < count; step++) {
            session.step(STEP_INTO);
        }
    }

    /** The operands from the bottom, each with its type. */
    private static String operands(StackFrame frame) throws AbsentInformationException {
        List<String> operands = new ArrayList<>();
        for (LocalVariable next;
                (next = frame.visibleVariableByName("$op" + operands.size())) != null;) {
            operands.add(typedValue(frame, next));
        }
        return String.join(" ", operands);
    }

    private static List<String> values(StackFrame frame) throws AbsentInformationException {
        return frame.visibleVariables()
                .stream()
                .map(each -> typedValue(frame, each))
                .sorted()
                .toList();
    }

    private static String typedValue(StackFrame frame, LocalVariable variable) {
        return variable.typeName() + ":" + Describe.value(frame.getValue(variable));
    }
}
