package wire;

import static wire.Command.*;
import static wire.Modifiers.STEP_INTO;
import static wire.Modifiers.STEP_OUT;
import static wire.Modifiers.STEP_OVER;
import static wire.Modifiers.SUSPEND_ALL;
import static wire.Wire.one;

import agent.AgentJar;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import targets.JUnitStarter;
import targets.LedgerTest;
import targets.LedgerTest.Ledger;
import wire.Connection.Reply;

/** IntelliJ's Debug button on a JUnit 5 run, and then each of its other buttons. */
public final class IntelliJ {
    private static final String JUNIT = Places.classPathWith("junit-jupiter-api",
            "junit-jupiter-engine", "junit-platform-launcher", "junit-platform-engine",
            "junit-platform-commons", "opentest4j", "apiguardian-api");
    private static final int STOP_STATUS = 130;
    private static final int LEDGER_SLOT = 1;
    private static final int AMOUNT_SLOT = 2;

    private final Run run;
    private final Wire wire;
    private final Ide ide;

    private IntelliJ(Run run) throws Exception {
        this.run = run;
        Listener listener = Listener.open(run);
        Debuggee debuggee = Launch.of(run, JUnitStarter.class)
                .agent("address=127.0.0.1:" + listener.port() + ",suspend=y,server=n")
                .options("-ea", "-javaagent:" + AgentJar.capturing(run) + "=file:///capture.props")
                .options("-Didea.test.cyclic.buffer.size=1048576", "-Dfile.encoding=UTF-8")
                .classPath(JUNIT)
                .arguments(LedgerTest.class.getName())
                .start();
        wire = listener.accept(debuggee);
        ide = new Ide(wire);
    }

    @Scenario
    public static void debugButton(Run run) throws Exception {
        IntelliJ session = new IntelliJ(run);
        session.ide.attach();
        session.breakInInstrumentation();
        session.conditionalBreakpoint();
        session.renderCollection();
        session.evaluateWithHelperClass();
        session.evaluateSlowly();
        session.stepAndShowReturnValue();
        session.pause();
        session.resetFrame();
        session.forceReturn();
        session.throwException();
        session.hotSwap();
        session.detach();
    }

    @Scenario
    public static void stopButton(Run run) throws Exception {
        IntelliJ session = new IntelliJ(run);
        session.ide.attach();
        session.ide.runTo(Ledger.class, "add");
        session.wire.send(VM_EXIT, STOP_STATUS);
        run.expect("exit status", STOP_STATUS, session.wire.debuggee().process().awaitExit());
        session.wire.debuggee().noteEnd();
    }

    /** IntelliJ watches for agents that change classes behind its back. */
    private void breakInInstrumentation() throws Exception {
        Id type = ide.type(Class.forName("sun.instrument.InstrumentationImpl"));
        for (String name : List.of("retransformClasses", "redefineClasses")) {
            wire.request(EventKind.BREAKPOINT, Modifiers.SUSPEND_NONE,
                    Modifiers.locationOnly(new Location(type, wire.method(type, name), 0)));
        }
    }

    private void conditionalBreakpoint() throws Exception {
        int request = ide.breakpoint(LedgerTest.class, "loop");
        do {
            ide.resume();
        } while (!wire.local(0, AMOUNT_SLOT, 'I').equals(Value.of(3)));
        wire.clear(EventKind.BREAKPOINT, request);
        ide.showStop();
        for (Row frame : wire.call(THREAD_FRAMES, wire.thread(), 0, -1).rows(0)) {
            run.note("  " + wire.describe(frame.location(1)));
        }
    }

    private void renderCollection() throws Exception {
        Id field = wire.field(ide.type(Ledger.class), "entries");
        Id entries = wire.show(OBJECT_GET_VALUES, ledger(), one(field)).first().value(0).id();
        ide.invoke(entries, Map.class, "size");
        Id set = ide.invoke(entries, Map.class, "entrySet").id();
        Id array = ide.invoke(set, Set.class, "toArray()").id();
        for (Row entry : wire.show(ARRAY_GET_VALUES, array, 0, 2).rows(0)) {
            ide.invoke(entry.value(0).id(), Object.class, "toString");
        }
    }

    private void evaluateWithHelperClass() throws Exception {
        byte[] classFile = Sources.classFile(LedgerTest.Helper.class);
        Id bytes = ide.newArray(byte[].class, classFile.length);
        wire.call(ARRAY_SET_VALUES, bytes, 0, classFile);
        Value noUrls = Value.of(ide.newArray(URL[].class, 0));
        Id loader = ide.newObject(URLClassLoader.class, "<init>([Ljava/net/URL;)", noUrls);
        String name = LedgerTest.Helper.class.getName();
        ide.invoke(loader, ClassLoader.class, "defineClass(Ljava/lang/String;[BII)",
                Value.of(ide.newString(name)), Value.of(bytes), Value.of(0),
                Value.of(classFile.length));
        wire.show(wire.invokeStatic(ide.load(name, loader), "shout", Value.of(ledger())));
    }

    /** IntelliJ takes a slow invoke to be blocked, and lets the other threads run meanwhile. */
    private void evaluateSlowly() throws Exception {
        Id thread = wire.thread();
        CompletableFuture<Reply> slow = wire.invokeStatic(ide.type(LedgerTest.class), "dawdle");
        awaitDawdling();
        wire.call(VM_SUSPEND);
        wire.call(THREAD_SUSPEND, thread);
        wire.show(THREAD_SUSPEND_COUNT, thread);
        wire.call(VM_RESUME);
        wire.call(VM_RESUME);
        hurry();
        wire.show(slow);
        wire.call(VM_SUSPEND);
        wire.call(THREAD_RESUME, thread);
        run.expect("suspensions", 1, wire.call(THREAD_SUSPEND_COUNT, thread).integer(0));
    }

    private void stepAndShowReturnValue() throws Exception {
        Location here = wire.frame(0).location(1);
        run.note("code for smart step", codeLength(here));
        wire.call(TYPE_CONSTANT_POOL, here.type());
        ide.step(STEP_INTO);
        ide.showStop();
        ide.step(STEP_OVER);
        showThreadDump();
        showMemory();
        Location add = wire.frame(0).location(1);
        int onReturn = wire.breakpoint(new Location(add.type(), add.method(), codeLength(add) - 1));
        ide.resume();
        wire.clear(EventKind.BREAKPOINT, onReturn);
        int exit = wire.request(EventKind.METHOD_EXIT_WITH_RETURN_VALUE, SUSPEND_ALL,
                Modifiers.threadOnly(wire.thread()), Modifiers.classOnly(add.type()));
        ide.resume();
        wire.clear(EventKind.METHOD_EXIT_WITH_RETURN_VALUE, exit);
        ide.step(STEP_OUT);
        ide.step(STEP_OVER);
        ide.showStop();
    }

    private int codeLength(Location place) throws Exception {
        return wire.call(METHOD_BYTECODES, place.type(), place.method()).bytes(0).length;
    }

    private void showThreadDump() throws Exception {
        List<Command> questions = List.of(THREAD_STATUS, THREAD_OWNED_MONITORS,
                THREAD_OWNED_MONITORS_STACK_DEPTH_INFO, THREAD_CURRENT_CONTENDED_MONITOR);
        for (Row row : wire.call(VM_ALL_THREADS).rows(0)) {
            wire.call(THREAD_FRAMES, row.id(0), 0, -1);
            for (Command question : questions) {
                Row answer = wire.call(question, row.id(0));
                if (row.id(0).equals(wire.thread())) {
                    run.note(question.name(), wire.describe(answer));
                }
            }
        }
    }

    private void showMemory() throws Exception {
        List<Id> all = wire.call(VM_ALL_CLASSES).rows(0).stream().map(row -> row.id(1)).toList();
        List<Row> counts = wire.call(VM_INSTANCE_COUNTS, all).rows(0);
        run.expect("ledgers", 1L, counts.get(all.indexOf(ide.type(Ledger.class))).number(0));
        wire.show(TYPE_INSTANCES, ide.type(Ledger.class), 0);
    }

    private void pause() throws Exception {
        Id main = wire.thread();
        wire.call(VM_RESUME);
        awaitDawdling();
        wire.call(VM_SUSPEND);
        int anyEntry = wire.request(EventKind.METHOD_ENTRY, SUSPEND_ALL);
        do {
            wire.send(VM_RESUME);
            ide.awaitStop();
        } while (!wire.thread().equals(main));
        wire.clear(EventKind.METHOD_ENTRY, anyEntry);
        wire.show(THREAD_FRAMES, main, 0, 3);
        hurry();
    }

    private void resetFrame() throws Exception {
        ide.runTo(Ledger.class, "added");
        wire.call(FRAME_POP_FRAMES, wire.thread(), wire.frame(0).id(0));
        ide.showStop();
        ide.step(STEP_OVER);
    }

    private void forceReturn() throws Exception {
        ide.runTo(Ledger.class, "total");
        wire.call(THREAD_FORCE_EARLY_RETURN, wire.thread(), Value.of(99));
        ide.step(STEP_INTO);
    }

    private void throwException() throws Exception {
        ide.runTo(Ledger.class, "total");
        Id exception = ide.newObject(IllegalArgumentException.class, "<init>()");
        wire.call(THREAD_STOP, wire.thread(), exception);
        ide.step(STEP_INTO);
    }

    private void hotSwap() throws Exception {
        ide.runTo(Ledger.class, "currency");
        wire.call(REQUEST_CLEAR_ALL_BREAKPOINTS);
        byte[] swapped = Sources.edited(run, Ledger.class, "\"pounds\"", "\"euros\"");
        wire.call(VM_REDEFINE_CLASSES, one(ide.type(Ledger.class), swapped));
        wire.show(THREAD_FRAMES, wire.thread(), 0, 2);
        wire.call(FRAME_POP_FRAMES, wire.thread(), wire.frame(0).id(0));
        ide.runTo(Ledger.class, "currency");
    }

    private void detach() throws Exception {
        wire.send(VM_RESUME);
        wire.send(VM_DISPOSE);
        wire.debuggee().noteEnd();
        String output = wire.debuggee().awaitOutput();
        long passed = output.lines().filter(line -> line.endsWith("() SUCCESSFUL")).count();
        run.expect("tests that passed", 6L, passed);
    }

    private Id ledger() throws Exception {
        return wire.local(0, LEDGER_SLOT, 'L').id();
    }

    private void awaitDawdling() throws Exception {
        while (!wire.staticValue(ide.type(LedgerTest.class), "waiting").equals(Value.of(true))) {
            Thread.onSpinWait();
        }
    }

    private void hurry() throws Exception {
        wire.setStatic(ide.type(LedgerTest.class), "hurry", Value.of(true));
    }
}
