package wire;

import static wire.Command.*;
import static wire.Modifiers.SUSPEND_ALL;
import static wire.Modifiers.SUSPEND_THREAD;
import static wire.Wire.one;

import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Strata;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import targets.Bank;
import targets.Echo;
import targets.Garbage;
import targets.Hoard;
import targets.Lives;
import wire.Connection.Composite;

/** Where the protocol leaves the answer open, and clients have come to expect HotSpot's. */
public final class Habits {
    private static final int FLAGS_OFFSET = 8;

    private Habits() {}

    @Scenario
    public static void mainThreadIsNumberOne(Run run) throws Exception {
        Wire wire = Wire.start(Launch.of(run, Bank.class));
        run.expect("its id", 1L, wire.thread().number());
        wire.show(THREAD_NAME, new Id(Id.Kind.OBJECT, 1));
        for (Class<?> early : List.of(Object.class, Class.class)) {
            Id mirror = wire.call(TYPE_CLASS_OBJECT, wire.type(early)).id(0);
            wire.show(CLASS_OBJECT_REFLECTED_TYPE, mirror);
        }
    }

    @Scenario
    public static void unloadingNeverSuspends(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Garbage.class, "collected");
        wire.request(EventKind.CLASS_UNLOAD, SUSPEND_ALL, Modifiers.classMatch("*Transient"));
        wire.send(VM_RESUME);
        Composite unloaded = wire.await();
        run.note(unloaded.first().kind() + " has the policy", unloaded.policy());
        wire.debuggee().noteEnd();
    }

    @Scenario
    public static void deathKeepsItsPolicy(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Bank.class, "end");
        wire.request(EventKind.VM_DEATH, SUSPEND_THREAD);
        run.expect("policy", SUSPEND_THREAD, wire.resume().policy());
        wire.call(VM_ID_SIZES);
        wire.send(VM_RESUME);
        wire.debuggee().noteEnd();
    }

    /** Builds of HotSpot differ in whether they first complain that it is not suspended. */
    @Scenario(compared = false)
    public static void threadThatHasEndedHasNoFrames(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Lives.class, "unborn");
        Id worker = wire.local(0, 1, 'L').id();
        wire.runTo(Lives.class, "ended");
        for (Command command : List.of(THREAD_FRAME_COUNT, THREAD_OWNED_MONITORS,
                     THREAD_CURRENT_CONTENDED_MONITOR, THREAD_OWNED_MONITORS_STACK_DEPTH_INFO)) {
            run.expect(command.name(), ErrorCode.INVALID_THREAD, wire.error(command, worker));
        }
        run.expect("frames", ErrorCode.INVALID_THREAD, wire.error(THREAD_FRAMES, worker, 0, -1));
        run.expect("return", ErrorCode.INVALID_THREAD,
                wire.error(THREAD_FORCE_EARLY_RETURN, worker, Value.VOID));
    }

    @Scenario
    public static void threadThatHasEnded(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Lives.class, "unborn");
        Id worker = wire.local(0, 1, 'L').id();
        wire.runTo(Lives.class, "ended");
        for (Command command : List.of(THREAD_NAME, THREAD_STATUS, THREAD_THREAD_GROUP,
                     THREAD_INTERRUPT, THREAD_SUSPEND_COUNT, THREAD_SUSPEND, THREAD_RESUME)) {
            run.note(command.name(), wire.error(command, worker));
        }
    }

    /** The even results are disposed of, one odd result is pinned, and the rest are forgotten. */
    @Scenario(compared = false)
    public static void bigResultsAtOneStop(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Hoard.class, "ready", "-Xmx16m");
        Id type = wire.type(Hoard.class);
        List<Id> results = new ArrayList<>();
        for (int count = 0; count < 30; count++) {
            Row reply = wire.invokeStatic(type, "threeMegabytes").join().row();
            run.expect("the exception", 0L, reply.value(1).bits());
            Id result = reply.value(0).id();
            wire.call(ARRAY_LENGTH, result);
            if (count == 1) wire.call(OBJECT_DISABLE_COLLECTION, result);
            if (count % 2 == 0) wire.call(VM_DISPOSE_OBJECTS, one(result, 1));
            results.add(result);
        }
        run.expect("the pinned one", ErrorCode.NONE, wire.error(ARRAY_LENGTH, results.get(1)));
        run.expect("another", ErrorCode.INVALID_OBJECT, wire.error(ARRAY_LENGTH, results.get(3)));
    }

    @Scenario
    public static void unnamedModules(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Hoard.class, "ready");
        List<String> loaders = new ArrayList<>();
        for (Row module : wire.call(VM_ALL_MODULES).rows(0)) {
            if (!wire.call(MODULE_NAME, module.id(0)).string(0).isEmpty()) continue;
            Id loader = wire.call(MODULE_CLASS_LOADER, module.id(0)).id(0);
            loaders.add(loader.number() == 0 ? "boot" : wire.describe(wire.typeOf(loader)));
        }
        run.note("loaders", loaders.stream().sorted().toList());
    }

    @Scenario
    public static void sourceNameOfGeneratedFile(Run run) throws Exception {
        Wire wire = Wire.start(Strata.launch(run, Bank.class));
        wire.request(
                EventKind.CLASS_PREPARE, SUSPEND_ALL, Modifiers.sourceNameMatch("Generated.java"));
        run.expect("the event", EventKind.CLASS_PREPARE, wire.resume().first().kind());
    }

    /** HotSpot would damage the bytecode with a breakpoint there, if it ran again. */
    @Scenario
    public static void locationWithinInstruction(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Hoard.class, "ready");
        Id type = wire.type(Hoard.class);
        Object[] within = Modifiers.locationOnly(new Location(type, wire.method(type, "literal"), 1));
        wire.request(EventKind.BREAKPOINT, SUSPEND_ALL, within);
        wire.request(EventKind.EXCEPTION, SUSPEND_ALL, within);
        wire.resume();
    }

    @Scenario
    public static void unknownFlags(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Echo.class).running();
        int port = debuggee.awaitPort();
        // HotSpot sends VM_START to a client that connects before the program has begun.
        debuggee.process().await("ready");
        for (int flags : new int[] {0x01, 0x42}) {
            try (Socket socket = new Socket(Debuggee.LOOPBACK, port)) {
                socket.getOutputStream().write(Connection.HANDSHAKE);
                socket.getInputStream().skipNBytes(Connection.HANDSHAKE.length);
                byte[] packet = Connection.packet(1, VM_VERSION.set, VM_VERSION.number, new byte[0]);
                packet[FLAGS_OFFSET] = (byte) flags;
                socket.getOutputStream().write(packet);
                run.expect("the next byte", -1, socket.getInputStream().read());
            }
            port = debuggee.awaitPort();
        }
    }

    @Scenario(compared = false)
    public static void listedInstancesHaveReferrers(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Hoard.class, "ready");
        Id type = wire.type(Hoard.class);
        Id literal = wire.invokeStatic(type, "literal").join().row().value(0).id();
        Id array = wire.invokeStatic(type, "threeMegabytes").join().row().value(0).id();
        Id made = wire.newString("made");
        run.expect("the literal is listed", true, isListed(wire, literal));
        run.expect("its referrer", wire.call(TYPE_CLASS_OBJECT, type).id(0),
                wire.call(OBJECT_REFERRING_OBJECTS, literal, 0).first().value(0).id());
        for (Id loose : List.of(array, made)) {
            run.expect("listed", false, isListed(wire, loose));
            run.expect("referrers", 0, wire.call(OBJECT_REFERRING_OBJECTS, loose, 0).rows(0).size());
        }
    }

    private static boolean isListed(Wire wire, Id object) throws IOException {
        return wire.call(TYPE_INSTANCES, wire.typeOf(object), 0).rows(0).stream()
                .anyMatch(row -> row.value(0).id().equals(object));
    }
}
