package wire;

import static wire.ErrorCode.*;

import harness.Run;
import harness.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wire.ValidCalls.Call;

/** Spoils each valid command in every way of one kind. HotSpot would crash. */
public final class Corruption {
    private static final long UNKNOWN = 0x7654_3210_0123L;
    private static final Map<Id.Kind, Set<ErrorCode>> ERRORS_BY_KIND = Map.of(
            Id.Kind.TYPE, Set.of(INVALID_CLASS, INVALID_OBJECT),
            Id.Kind.METHOD, Set.of(INVALID_METHODID),
            Id.Kind.FRAME, Set.of(INVALID_FRAMEID));

    private Corruption() {}

    @Scenario(compared = false)
    public static void unknownIds(Run run) throws Exception {
        Specimens ids = new Specimens(run);
        Map<Id, ErrorCode> specialErrors = specialErrors(ids);
        for (Call call : ValidCalls.on(ids)) {
            for (int index = 0; index < call.items().size(); index++) {
                // An id that the VM has forgotten is one whose object was collected.
                boolean acceptsAny = call.command() == Command.OBJECT_IS_COLLECTED
                        || call.command() == Command.OBJECT_ENABLE_COLLECTION;
                if (call.items().get(index) instanceof Id id && !acceptsAny) {
                    Set<ErrorCode> errors = ERRORS_BY_KIND.getOrDefault(id.kind(),
                            Set.copyOf(List.of(INVALID_OBJECT,
                                    specialErrors.getOrDefault(id, INVALID_OBJECT))));
                    for (long number : new long[] {UNKNOWN, -1, Long.MIN_VALUE}) {
                        expectRefusal(ids, call, index, new Id(id.kind(), number), errors);
                    }
                }
            }
        }
        expectUnharmed(run, ids);
    }

    @Scenario(compared = false)
    public static void objectsOfTheWrongKind(Run run) throws Exception {
        Specimens ids = new Specimens(run);
        Map<Id, ErrorCode> specialErrors = specialErrors(ids);
        for (Call call : ValidCalls.on(ids)) {
            for (int index = 0; index < call.items().size(); index++) {
                ErrorCode special = specialErrors.get(call.items().get(index));
                boolean takesAnyObject = call.command() == Command.OBJECT_REFERRING_OBJECTS;
                if (special != null && !takesAnyObject) {
                    expectRefusal(ids, call, index, ids.object,
                            Set.copyOf(List.of(special, INVALID_OBJECT)));
                }
            }
        }
        expectUnharmed(run, ids);
    }

    @Scenario(compared = false)
    public static void truncatedPackets(Run run) throws Exception {
        Specimens ids = new Specimens(run);
        for (Call call : ValidCalls.on(ids)) {
            Command command = call.command();
            byte[] whole = Encoder.encode(call.items().toArray());
            for (int length = 0; length < whole.length; length += 1 + length / Long.SIZE) {
                byte[] part = Arrays.copyOf(whole, length);
                var reply =
                        ids.wire.connection().sendBytes(command, command.set, command.number, part);
                if (reply.join().error() == NONE) {
                    run.fail(command + " succeeded with " + length + " of its " + whole.length
                            + " bytes");
                }
            }
        }
        expectUnharmed(run, ids);
    }

    /** For each object of a special kind, the error when another stands in its place. */
    private static Map<Id, ErrorCode> specialErrors(Specimens ids) {
        return Map.of(ids.thread, INVALID_THREAD, ids.helper, INVALID_THREAD, ids.threadGroup,
                INVALID_THREAD_GROUP, ids.string, INVALID_STRING, ids.numbers, INVALID_ARRAY,
                ids.texts, INVALID_ARRAY, ids.loader, INVALID_CLASS_LOADER, ids.module,
                INVALID_MODULE, ids.classObject, INVALID_CLASS);
    }

    private static void expectRefusal(
            Specimens ids, Call call, int index, Id wrong, Set<ErrorCode> errors) throws Exception {
        List<Object> items = new ArrayList<>(call.items());
        items.set(index, wrong);
        ErrorCode error = ids.wire.error(call.command(), items.toArray());
        Run run = ids.wire.debuggee().run();
        run.note(call.command() + " argument " + index, error);
        if (!errors.contains(error)) {
            run.fail(call.command() + " with " + wrong + " as argument " + index + ": " + error);
        }
    }

    private static void expectUnharmed(Run run, Specimens ids) throws Exception {
        ids.wire.call(Command.VM_DISPOSE);
        run.expectContains(
                "the output", "true 1 c 2 3 4 5.0 6.0 7\nok\n", ids.wire.debuggee().awaitOutput());
        run.expect("exit status", 0, ids.wire.debuggee().process().awaitExit());
    }
}
