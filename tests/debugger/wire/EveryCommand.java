package wire;

import harness.Run;
import harness.Scenario;
import harness.Strata;
import java.util.EnumSet;
import java.util.Set;
import targets.Bank;
import wire.ValidCalls.Call;

/** Uses each command of the protocol successfully, and fails if one was left out. */
public final class EveryCommand {
    private static final int COMMANDS_IN_JDWP_17 = 94;
    private static final int EXIT_STATUS = 7;

    private final Set<Command> unused = EnumSet.allOf(Command.class);

    private EveryCommand() {}

    @Scenario
    public static void isExercised(Run run) throws Exception {
        run.expect("commands", COMMANDS_IN_JDWP_17, Command.values().length);
        EveryCommand tour = new EveryCommand();
        tour.inspectAndExit(run);
        tour.readExtensionAndDispose(run);
        run.expect("never exercised", Set.of(), tour.unused);
    }

    private void inspectAndExit(Run run) throws Exception {
        Specimens ids = new Specimens(run);
        for (Call call : ValidCalls.on(ids)) {
            Row reply = use(ids.wire, call.command(), call.items().toArray());
            run.note(
                    call.command().name(), call.isComparable() ? ids.wire.describe(reply) : "done");
        }
        use(ids.wire, Command.VM_EXIT, EXIT_STATUS);
        run.expect("exit status", EXIT_STATUS, ids.wire.debuggee().process().awaitExit());
    }

    private void readExtensionAndDispose(Run run) throws Exception {
        Wire wire = Wire.attach(Strata.launch(run, Bank.class).suspended());
        run.expect("the first event", EventKind.VM_START, wire.await().first().kind());
        unused.remove(Command.EVENT_COMPOSITE);
        Row extension = use(wire, Command.TYPE_SOURCE_DEBUG_EXTENSION, wire.type(Bank.class));
        run.expect("extension", Strata.MAP, extension.string(0));
        use(wire, Command.VM_DISPOSE);
        wire.debuggee().noteEnd();
    }

    private Row use(Wire wire, Command command, Object... items) throws Exception {
        Row reply = wire.call(command, items);
        unused.remove(command);
        return reply;
    }
}
