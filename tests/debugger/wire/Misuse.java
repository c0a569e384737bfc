package wire;

import static wire.Command.*;
import static wire.ErrorCode.*;
import static wire.Modifiers.SUSPEND_ALL;
import static wire.Specimens.INT_SLOT;
import static wire.Specimens.LONG_SLOT;
import static wire.Specimens.STRING_SLOT;
import static wire.Wire.SINGLE_THREADED;
import static wire.Wire.one;

import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import targets.Redo;
import targets.Specimen;

/**
 * The error for each misuse. Where HotSpot checks, its answer is the oracle. Where it does not, and
 * may crash, the specification's errors are listed instead.
 */
public final class Misuse {
    private static final int MAJOR_VERSION_LOW_BYTE = 7;

    private final Run run;
    private final Specimens ids;
    private final Wire wire;

    private Misuse(Run run) throws Exception {
        this.run = run;
        ids = new Specimens(run);
        wire = ids.wire;
    }

    @Scenario
    public static void thatHotSpotChecks(Run run) throws Exception {
        Misuse misuse = new Misuse(run);
        misuse.ranges();
        misuse.frames();
        misuse.absentInformation();
        misuse.requests();
        misuse.nullsAndStrangers();
        misuse.runningThread();
    }

    @Scenario(compared = false)
    public static void thatHotSpotTrusts(Run run) throws Exception {
        Misuse misuse = new Misuse(run);
        misuse.wrongSlots();
        misuse.wrongValues();
        misuse.wrongMembers();
        misuse.wrongInvocations();
        misuse.wrongRequests();
        misuse.wire.call(VM_DISPOSE);
        String output = misuse.wire.debuggee().awaitOutput();
        run.expectContains("the untouched locals", "true 1 c 2 3 4 5.0 6.0 7\n", output);
        run.expectContains(
                "the untouched fields", "text 字 \uD83D\uDE00, 2] 9 null 2 null\n", output);
    }

    @Scenario
    public static void refusedRedefinitions(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Redo.class, "after");
        Id type = wire.type(Redo.class);
        byte[] newer = Sources.classFile(Redo.class);
        newer[MAJOR_VERSION_LOW_BYTE] = Byte.MAX_VALUE;
        List<byte[]> refused = List.of(new byte[0],
                Arrays.copyOf(Sources.classFile(Redo.class), 100), newer,
                Sources.classFile(Specimen.class), unverifiable(Sources.classFile(Redo.class)),
                Sources.edited(run, Redo.class, "class Redo {", "class Redo extends Thread {"));
        for (byte[] bytes : refused) {
            ErrorCode error = wire.error(VM_REDEFINE_CLASSES, one(type, bytes));
            run.check("refused with " + error, error != NONE);
        }
        wire.call(VM_DISPOSE);
        wire.debuggee().noteEnd();
    }

    /** Makes the method that returns 1.0 return it as a long. */
    private static byte[] unverifiable(byte[] classFile) {
        byte[] returnOneAsDouble = {0x0f, (byte) 0xaf};
        byte returnLong = (byte) 0xad;
        for (int index = 0; ; index++) {
            if (Arrays.equals(classFile, index, index + 2, returnOneAsDouble, 0, 2)) {
                classFile[index + 1] = returnLong;
                return classFile;
            }
        }
    }

    private void ranges() throws IOException {
        note("before an array", ARRAY_GET_VALUES, ids.numbers, -1, 1);
        note("past an array", ARRAY_GET_VALUES, ids.numbers, 4, 1);
        note("too long a region", ARRAY_GET_VALUES, ids.numbers, 1, 3);
        note("the rest of an array", ARRAY_GET_VALUES, ids.numbers, 1, -1);
        note("writing past an array", ARRAY_SET_VALUES, ids.numbers, 3,
                one(Value.of(1).untagged()));
        note("a wrong element", ARRAY_SET_VALUES, ids.texts, 0,
                one(Value.of(ids.object).untagged()));
        note("past the stack", THREAD_FRAMES, ids.thread, 3, 1);
        note("too many frames", THREAD_FRAMES, ids.thread, 1, 2);
        note("no frames", THREAD_FRAMES, ids.thread, 0, 0);
        note("negative instances", TYPE_INSTANCES, ids.type, -1);
        note("negative referrers", OBJECT_REFERRING_OBJECTS, ids.object, -1);
        note("negative classes", VM_INSTANCE_COUNTS, -1);
        for (int set : new int[] {VM_VERSION.set, 7, 8, 100}) {
            ErrorCode error =
                    wire.connection().sendBytes(null, set, 99, new byte[0]).join().error();
            run.expect("an unknown command", NOT_IMPLEMENTED, error);
        }
    }

    private void frames() throws IOException {
        note("a slot too high", FRAME_GET_VALUES, ids.thread, ids.frame, one(99, 'I'));
        note("a negative slot", FRAME_GET_VALUES, ids.thread, ids.frame, one(-1, 'I'));
        note("an int as an object", FRAME_GET_VALUES, ids.thread, ids.frame, one(INT_SLOT, 'L'));
        note("an object as an int", FRAME_GET_VALUES, ids.thread, ids.frame, one(STRING_SLOT, 'I'));
        note("a long as an int", FRAME_GET_VALUES, ids.thread, ids.frame, one(LONG_SLOT, 'I'));
        note("an unknown tag", FRAME_GET_VALUES, ids.thread, ids.frame, one(INT_SLOT, '?'));
        note("a wrong result", THREAD_FORCE_EARLY_RETURN, ids.thread, Value.of(1));
        note("a wrong class of result", THREAD_FORCE_EARLY_RETURN, ids.thread,
                Value.of(ids.object));
        wire.invokeStatic(ids.type, "collect").join();
        note("a frame from before an invoke", FRAME_THIS_OBJECT, ids.thread, ids.frame);
    }

    private void absentInformation() throws Exception {
        Id object = wire.type(Object.class);
        Id hashCode = wire.method(object, "hashCode");
        Id abstractMethod = wire.method(ids.named, "compareTo");
        for (Command command :
                List.of(METHOD_LINE_TABLE, METHOD_VARIABLE_TABLE, METHOD_BYTECODES)) {
            note(command + " of a native method", command, object, hashCode);
            note(command + " of an abstract method", command, ids.named, abstractMethod);
        }
        for (Command command : List.of(TYPE_SOURCE_FILE, TYPE_SOURCE_DEBUG_EXTENSION,
                TYPE_CLASS_FILE_VERSION, TYPE_CONSTANT_POOL)) {
            note(command + " of an array", command, ids.arrayType);
        }
        note("no extension", TYPE_SOURCE_DEBUG_EXTENSION, ids.type);
    }

    private void requests() throws IOException {
        Object[] beyond = Modifiers.locationOnly(new Location(ids.type, ids.mix, 9999));
        note("past the code", REQUEST_SET, EventKind.BREAKPOINT, SUSPEND_ALL, one(beyond));
        note("an unknown kind", REQUEST_SET, (byte) 77, SUSPEND_ALL, List.of());
        note("an unknown modifier", REQUEST_SET, EventKind.THREAD_START, SUSPEND_ALL,
                one((byte) 77));
        note("clearing an unknown kind", REQUEST_CLEAR, (byte) 77, 1);
    }

    private void nullsAndStrangers() throws IOException {
        note("no class", TYPE_SIGNATURE, Id.NO_TYPE);
        // Later releases of HotSpot take it for their agent's own thread.
        if (Runtime.version().feature() == 17) note("no thread", THREAD_INTERRUPT, Id.NO_OBJECT);
        note("no group", GROUP_CHILDREN, Id.NO_OBJECT);
        note("an unknown module", MODULE_NAME, new Id(Id.Kind.OBJECT, 1L << 40));
        note("an interface's static method through a class", CLASS_INVOKE_METHOD, ids.type,
                ids.thread, wire.method(ids.named, "prefix"), List.of(), SINGLE_THREADED);
    }

    private void runningThread() throws IOException {
        Id sleeper = wire.call(VM_ALL_THREADS).rows(0).stream()
                .map(row -> row.id(0))
                .filter(thread -> !thread.equals(ids.thread) && !thread.equals(ids.helper))
                .findFirst()
                .orElseThrow();
        wire.call(THREAD_RESUME, sleeper);
        for (Command command : List.of(THREAD_FRAME_COUNT, THREAD_OWNED_MONITORS,
                THREAD_CURRENT_CONTENDED_MONITOR, THREAD_OWNED_MONITORS_STACK_DEPTH_INFO)) {
            note(command + " while running", command, sleeper);
        }
        note("a frame while running", FRAME_THIS_OBJECT, sleeper, ids.frame);
        note("popping while running", FRAME_POP_FRAMES, sleeper, ids.frame);
        note("frames while running", THREAD_FRAMES, sleeper, 0, -1);
        note("a return while running", THREAD_FORCE_EARLY_RETURN, sleeper, Value.VOID);
    }

    private void wrongSlots() throws IOException {
        List<ErrorCode> errors = List.of(TYPE_MISMATCH, INVALID_SLOT);
        refuse(errors, FRAME_GET_VALUES, ids.thread, ids.frame, one(LONG_SLOT + 1, 'I'));
        refuse(errors, FRAME_GET_VALUES, ids.thread, ids.frame, one(STRING_SLOT, 'J'));
        refuse(errors, FRAME_SET_VALUES, ids.thread, ids.frame, one(STRING_SLOT, Value.of(1)));
        refuse(errors, FRAME_SET_VALUES, ids.thread, ids.frame,
                one(INT_SLOT, Value.of(ids.object)));
        refuse(errors, FRAME_SET_VALUES, ids.thread, ids.frame, one(INT_SLOT, new Value('J', 1)));
        refuse(errors, FRAME_SET_VALUES, ids.thread, ids.frame,
                one(STRING_SLOT, Value.of(ids.object)));
        refuse(errors, FRAME_SET_VALUES, ids.thread, ids.frame, one(0, Value.of(ids.string)));
        refuse(List.of(INVALID_FRAMEID), FRAME_THIS_OBJECT, ids.helper, ids.frame);
    }

    private void wrongValues() throws IOException {
        Object wrong = Value.of(ids.numbers).untagged();
        refuse(List.of(TYPE_MISMATCH), OBJECT_SET_VALUES, ids.object,
                one(ids.field("text"), wrong));
        refuse(List.of(TYPE_MISMATCH), CLASS_SET_VALUES, ids.type, one(ids.field("GATE"), wrong));
        refuse(List.of(INVALID_OBJECT, TYPE_MISMATCH), THREAD_STOP, ids.thread, ids.string);
        List<ErrorCode> badLength = List.of(INVALID_LENGTH, ILLEGAL_ARGUMENT, OUT_OF_MEMORY);
        refuse(badLength, ARRAY_TYPE_NEW_INSTANCE, ids.arrayType, -1);
        refuse(badLength, ARRAY_TYPE_NEW_INSTANCE, ids.arrayType, Integer.MAX_VALUE);
        refuse(badLength, ARRAY_GET_VALUES, ids.numbers, 1, Integer.MAX_VALUE);
    }

    private void wrongMembers() throws IOException {
        List<ErrorCode> badField = List.of(INVALID_FIELDID);
        refuse(badField, OBJECT_GET_VALUES, ids.string, one(ids.field("precise")));
        refuse(badField, OBJECT_SET_VALUES, ids.numbers, one(ids.field("number"), 1));
        refuse(badField, TYPE_GET_VALUES, ids.type, one(ids.field("number")));
        refuse(badField, CLASS_SET_VALUES, ids.type, one(ids.field("number"), 1));
        refuse(List.of(INVALID_METHODID), METHOD_BYTECODES, ids.arrayType, ids.mix);
        refuse(List.of(INVALID_CLASS, INVALID_ARRAY), ARRAY_TYPE_NEW_INSTANCE, ids.type, 1);
    }

    private void wrongInvocations() throws IOException {
        List<ErrorCode> badMethod = List.of(INVALID_METHODID);
        List<ErrorCode> badArguments = List.of(TYPE_MISMATCH, ILLEGAL_ARGUMENT);
        Id describe = ids.method("describe");
        Id meet = ids.method("meet");
        refuseStatic(badMethod, CLASS_INVOKE_METHOD, describe);
        refuseStatic(badMethod, CLASS_NEW_INSTANCE, describe);
        refuseStatic(badArguments, CLASS_INVOKE_METHOD, meet);
        refuseStatic(badArguments, CLASS_INVOKE_METHOD, meet, Value.of(1));
        refuseStatic(badArguments, CLASS_INVOKE_METHOD, meet, Value.of(ids.string));
        refuseStatic(
                badArguments, CLASS_NEW_INSTANCE, ids.method("<init>(I)"), Value.of(ids.string));
        refuse(List.of(INVALID_METHODID, INVALID_OBJECT, INVALID_CLASS, TYPE_MISMATCH),
                OBJECT_INVOKE_METHOD, ids.string, ids.thread, ids.type, describe, List.of(), 0);
    }

    private void wrongRequests() throws IOException {
        List<ErrorCode> illegal = List.of(ILLEGAL_ARGUMENT);
        refuseRequest(List.of(INVALID_COUNT), EventKind.THREAD_START, Modifiers.count(0));
        for (EventKind kind :
                List.of(EventKind.BREAKPOINT, EventKind.SINGLE_STEP, EventKind.FIELD_ACCESS)) {
            refuseRequest(List.of(INTERNAL), kind, Modifiers.count(1));
        }
        refuseRequest(illegal, EventKind.SINGLE_STEP, Modifiers.step(ids.thread, 9, 9));
        refuseRequest(
                illegal, EventKind.THREAD_START, Modifiers.exceptionOnly(Id.NO_TYPE, true, true));
        refuse(illegal, REQUEST_SET, EventKind.THREAD_START, (byte) 9, List.of());
    }

    private void refuseStatic(List<ErrorCode> errors, Command command, Id method,
            Value... arguments) throws IOException {
        refuse(errors, command, ids.type, ids.thread, method, List.of(arguments), SINGLE_THREADED);
    }

    private void refuseRequest(List<ErrorCode> errors, EventKind kind, Object[] modifier)
            throws IOException {
        refuse(errors, REQUEST_SET, kind, SUSPEND_ALL, one(modifier));
    }

    private void refuse(List<ErrorCode> errors, Command command, Object... items)
            throws IOException {
        ErrorCode error = wire.error(command, items);
        run.note(command.name(), error);
        if (!errors.contains(error)) {
            run.fail(command + " number " + run.transcript().size() + ": " + error + ", not "
                    + errors);
        }
    }

    private void note(String misuse, Command command, Object... items) throws IOException {
        run.note(misuse, wire.error(command, items));
    }
}
