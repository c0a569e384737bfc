package wire;

import static wire.Command.*;
import static wire.Modifiers.SUSPEND_ALL;
import static wire.Modifiers.SUSPEND_NONE;
import static wire.Wire.one;

import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import harness.Strata;
import harness.Vm;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import targets.Bank;
import targets.Echo;
import targets.Garbage;
import targets.Paths;
import targets.Redo;
import targets.Specimen;
import targets.Spinner;
import wire.Connection.Composite;
import wire.Connection.Event;
import wire.Connection.Reply;

/** What debuggers rely on beyond the specification, and what other VMs have got wrong. */
public final class Promises {
    private static final int SYNTHETIC = 0xF000_0000;
    private static final int PREPARED = 2;
    private static final int CONSTANT_POOL_COUNT_OFFSET = 8;

    private Promises() {}

    @Scenario
    public static void version(Run run) throws Exception {
        Row version = Wire.start(Launch.of(run, Bank.class)).call(VM_VERSION);
        run.expect("JDWP", Runtime.version().feature() + ".0",
                version.integer(1) + "." + version.integer(2));
        run.expect("Java", System.getProperty("java.version"), version.string(3));
    }

    @Scenario
    public static void pipelinedCommandsRunInOrder(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Bank.class, "end");
        Id type = wire.type(Bank.class);
        Id field = wire.field(type, "transfers");
        List<CompletableFuture<Reply>> reads = new ArrayList<>();
        for (int number = 0; number < 2000; number++) {
            wire.send(CLASS_SET_VALUES, type, one(field, number));
            reads.add(wire.send(TYPE_GET_VALUES, type, one(field)));
        }
        run.check("each read saw the write before it",
                reads.stream().allMatch(
                        read -> read.join().row().first().value(0).bits() == reads.indexOf(read)));
    }

    /** HotSpot usually keeps this order, but by luck. */
    @Scenario(compared = false)
    public static void replyPrecedesFirstEvent(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Spinner.class, "loop");
        Object[] loop = Modifiers.locationOnly(wire.frame(0).location(1));
        wire.call(VM_RESUME);
        for (int round = 0; round < 200; round++) {
            List<Object[]> once = List.of(loop, Modifiers.count(1));
            Reply reply = wire.send(REQUEST_SET, EventKind.BREAKPOINT, SUSPEND_NONE, once).join();
            Composite hit = wire.await();
            run.expect("request", reply.row().integer(0), hit.first().request());
            run.check("the reply came first", reply.arrival() < hit.arrival());
        }
    }

    @Scenario
    public static void noClassPrepareIsMissed(Run run) throws Exception {
        Wire wire = Wire.start(Launch.of(run, Paths.class));
        wire.request(EventKind.CLASS_PREPARE, SUSPEND_NONE);
        wire.request(EventKind.VM_DEATH, SUSPEND_ALL);
        Set<Id> known = preparedClasses(wire);
        wire.call(VM_RESUME);
        int repeated = 0;
        for (Event event; (event = wire.await().first()).kind() != EventKind.VM_DEATH; ) {
            repeated += known.add(event.row().id(2)) ? 0 : 1;
        }
        Set<Id> missed = preparedClasses(wire);
        missed.removeAll(known);
        run.expect("missed", "[]", wire.describe(List.copyOf(missed)));
        run.expect("announced twice", 0, repeated);
    }

    @Scenario
    public static void resumeStraightAfterHandshake(Run run) throws Exception {
        Wire wire = Wire.attach(Launch.of(run, Echo.class).suspended());
        if (run.vm() == Vm.HOTSPOT) {
            wire.await(); // HotSpot can lose a Resume that comes this early.
        }
        for (int surplus = 0; surplus < 3; surplus++) {
            wire.send(VM_RESUME);
        }
        wire.debuggee().echo("running");
        wire.call(VM_SUSPEND);
        Id thread = wire.call(VM_ALL_THREADS).first().id(0);
        run.expect("suspensions", 1, wire.call(THREAD_SUSPEND_COUNT, thread).integer(0));
    }

    @Scenario
    public static void methodIdsAcrossRedefinition(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Redo.class, "inner");
        Id type = wire.type(Redo.class);
        Id inner = wire.method(type, "inner");
        wire.call(VM_REDEFINE_CLASSES, one(type, Sources.edited(run, Redo.class, "* 2", "* 3")));
        run.check("the method keeps its id", inner.equals(wire.method(type, "inner")));
        Id obsolete = wire.frame(0).location(1).method();
        run.expect("the obsolete method's id", 0L, obsolete.number());
        wire.show(METHOD_IS_OBSOLETE, type, obsolete);
        wire.show(METHOD_IS_OBSOLETE, type, inner);
        wire.show(THREAD_FRAMES, wire.thread(), 0, -1);
    }

    @Scenario
    public static void redefinitionClearsBreakpoints(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Redo.class, "call");
        wire.breakpoint(wire.location(Redo.class, "inner"));
        wire.call(VM_REDEFINE_CLASSES, one(wire.type(Redo.class), Sources.classFile(Redo.class)));
        run.expect("the next event", EventKind.VM_DEATH, wire.resume().first().kind());
    }

    @Scenario
    public static void guessedSlots(Run run) throws Exception {
        Path classes = Sources.compile(run, Sources.file(Redo.class), "-g:lines");
        Wire wire = Wire.start(Launch.of(run, Redo.class).classPath(classes.toString()));
        wire.runTo(Redo.class, "return");
        Location place = wire.frame(0).location(1);
        run.note("table", wire.error(METHOD_VARIABLE_TABLE, place.type(), place.method()));
        run.expect("a right guess", Value.of(20), wire.local(0, 1, 'I'));
        Id frame = wire.frame(0).id(0);
        for (Object[] guess : new Object[][] {{0, 'L'}, {1, 'J'}, {2, 'I'}}) {
            ErrorCode error = wire.error(FRAME_GET_VALUES, wire.thread(), frame, one(guess));
            run.check(Arrays.toString(guess) + " is refused",
                    error == ErrorCode.TYPE_MISMATCH || error == ErrorCode.INVALID_SLOT);
        }
    }

    /** HotSpot rebuilds both, in its own order. */
    @Scenario(compared = false)
    public static void bytecodesAndConstantPoolAreTheFilesOwn(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Paths.class, "end");
        wire.breakpoint(wire.location(Paths.class, "loops"));
        Id type = wire.type(Paths.class);
        byte[] file = Sources.classFile(Paths.class);
        Row pool = wire.call(TYPE_CONSTANT_POOL, type);
        int count = ByteBuffer.wrap(file).getShort(CONSTANT_POOL_COUNT_OFFSET);
        run.expect("entries", count, pool.integer(0));
        HexFormat hex = HexFormat.of();
        int poolOffset = CONSTANT_POOL_COUNT_OFFSET + Short.BYTES;
        run.check("the pool",
                hex.formatHex(file, poolOffset, file.length)
                        .startsWith(hex.formatHex(pool.bytes(1))));
        for (Row method : wire.call(TYPE_METHODS, type).rows(0)) {
            byte[] code = wire.call(METHOD_BYTECODES, type, method.id(0)).bytes(0);
            run.check(method.string(1),
                    hex.formatHex(file).contains(hex.formatHex(Encoder.encode(code))));
        }
    }

    @Scenario
    public static void syntheticAndHidden(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Specimen.class, "start");
        for (Row method : wire.call(TYPE_METHODS, wire.type(Specimen.class)).rows(0)) {
            if (method.string(1).startsWith("lambda$")) {
                run.expect("synthetic", SYNTHETIC, method.integer(3) & SYNTHETIC);
            }
        }
        Id hidden = wire.typeOf(wire.local(0, 3, 'L').id());
        String signature = wire.call(TYPE_SIGNATURE, hidden).string(0);
        run.check(signature,
                signature.matches("Ltargets/Specimen\\$\\$Lambda(\\$\\d+)?\\.0x\\p{XDigit}+;"));
        run.check("found by it", hidden.equals(wire.type(signature)));
    }

    @Scenario
    public static void stringEncodings(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Specimen.class, "start");
        Id stringType = wire.type(String.class);
        HexFormat hex = HexFormat.of();
        for (String bytes : List.of("", "61c3a9e5ad97", "f09f9880", "eda0bdedb880", "61c08062",
                     "61eda0bd62", "edb880eda0bd")) {
            Id string = wire.call(VM_CREATE_STRING, hex.parseHex(bytes)).id(0);
            byte[] sent = wire.send(STRING_VALUE, string).join().body();
            run.note(bytes + " comes back as", hex.formatHex(sent));
            wire.show(OBJECT_INVOKE_METHOD, string, wire.thread(), stringType,
                    wire.method(stringType, "hashCode()"), List.of(), Wire.SINGLE_THREADED);
        }
    }

    /** HotSpot holds a new string only weakly, unless every thread is suspended by a command. */
    @Scenario(compared = false)
    public static void createdStringSurvivesCollection(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Specimen.class, "start");
        Id string = wire.newString("made\0here");
        wire.invokeStatic(wire.type(Specimen.class), "collect").join().row();
        run.expect("value", "made\0here", wire.call(STRING_VALUE, string).string(0));
    }

    /** HotSpot 17 counts the calls, against the specification. */
    @Scenario(compared = false)
    public static void disableCollectionDoesNotNest(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Garbage.class, "built");
        Id dropped = wire.staticValue(wire.type(Garbage.class), "dropped").id();
        wire.call(OBJECT_DISABLE_COLLECTION, dropped);
        wire.call(OBJECT_DISABLE_COLLECTION, dropped);
        wire.call(OBJECT_ENABLE_COLLECTION, dropped);
        wire.runTo(Garbage.class, "collected");
        run.expect("collected", "true", wire.describe(wire.call(OBJECT_IS_COLLECTED, dropped)));
        run.expect("its length", ErrorCode.INVALID_OBJECT, wire.error(ARRAY_LENGTH, dropped));
    }

    /** This is how IntelliJ brings a helper class's bytes into the VM. */
    @Scenario
    public static void largeArrayInOneCommand(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Bank.class, "start");
        byte[] bytes = new byte[200_001];
        new Random(1).nextBytes(bytes);
        Id type = wire.type(byte[].class);
        Id array = wire.call(ARRAY_TYPE_NEW_INSTANCE, type, bytes.length + 1).value(0).id();
        wire.call(ARRAY_SET_VALUES, array, 1, bytes);
        byte[] region = wire.send(ARRAY_GET_VALUES, array, 1, bytes.length).join().body();
        run.check("it reads back", Arrays.equals(Encoder.encode('B', bytes), region));
    }

    @Scenario
    public static void heldEvents(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Bank.class, "start");
        Location end = wire.location(Bank.class, "end");
        wire.request(EventKind.BREAKPOINT, SUSPEND_NONE,
                Modifiers.locationOnly(wire.location(Bank.class, "loop")));
        wire.breakpoint(end);
        wire.call(VM_HOLD_EVENTS);
        wire.call(VM_RESUME);
        for (int round = 0; round < 100; round++) {
            wire.call(VM_VERSION);
        }
        run.expect("events while held", false, wire.connection().hasEvents());
        wire.call(VM_RELEASE_EVENTS);
        int hitsInLoop = 0;
        while (!wire.await().first().row().location(1).equals(end)) {
            hitsInLoop++;
        }
        run.expect("hits in the loop", 3, hitsInLoop);
    }

    @Scenario
    public static void sourceNameFilterSeesStrata(Run run) throws Exception {
        Wire wire = Wire.start(Strata.launch(run, Bank.class));
        wire.request(EventKind.CLASS_PREPARE, SUSPEND_ALL, Modifiers.sourceNameMatch("*.tpl"));
        wire.resume();
        wire.request(EventKind.CLASS_PREPARE, SUSPEND_ALL, Modifiers.sourceNameMatch("Bank.*"));
        wire.resume();
    }

    @Scenario
    public static void plainMethodExitAndDeath(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Bank.class, "end");
        wire.request(
                EventKind.METHOD_EXIT, SUSPEND_ALL, Modifiers.classOnly(wire.type(Bank.class)));
        wire.request(EventKind.VM_DEATH, SUSPEND_ALL);
        wire.resume();
        Composite death = wire.resume();
        run.expect("policy", SUSPEND_ALL, death.policy());
        run.check("one event is automatic",
                death.events().stream().anyMatch(event -> event.request() == 0));
        wire.send(VM_RESUME);
        wire.debuggee().noteEnd();
    }

    private static Set<Id> preparedClasses(Wire wire) throws Exception {
        Set<Id> prepared = new HashSet<>();
        for (Row type : wire.call(VM_ALL_CLASSES).rows(0)) {
            if (type.string(2).startsWith("L") && (type.integer(3) & PREPARED) != 0) {
                prepared.add(type.id(1));
            }
        }
        return prepared;
    }
}
