package rewind;

import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.Field;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.Value;
import harness.Background;
import harness.Run;
import harness.Scenario;
import java.util.List;
import java.util.Map;
import jdi.Describe;
import jdi.HotSwap;
import jdi.Session;
import targets.Bank;
import targets.Redo;
import wire.Command;
import wire.Wire;

/** What a debugger may see and do in the past. */
public final class RewindState {
    static final String BANK_OUTPUT = "checking lacks 75\nchecking=25 épargne=75 2\n";

    private RewindState() {}

    @Scenario(compared = false)
    public static void objectsKeepTheirIds(Run run) throws Exception {
        Session session = Time.startAt(run, Bank.class, "end");
        ObjectReference savings = session.object("savings");
        Field balance = session.field(Bank.Account.class, "balance");
        Time.backward(session);
        session.runTo(Bank.class, "transfer");
        run.check("the same object", savings.equals(session.local("to")));
        session.runTo(Bank.class, "start");
        run.expect("before it is made", "ObjectCollectedException",
                Session.outcome(() -> savings.getValue(balance)));
        Time.forward(session);
        session.runTo(Bank.class, "transfer");
        run.check("the same object again", savings.equals(session.local("to")));
        run.expect("its first balance", "0", Describe.value(savings.getValue(balance)));
    }

    @Scenario(compared = false)
    public static void invokesLeaveNoTrace(Run run) throws Exception {
        Session session = Time.startAt(run, Bank.class, "end");
        Time.backward(session);
        session.runTo(Bank.class, "transfer");
        ObjectReference from = session.object("from");
        Method add = Session.method(from.referenceType(), "add");
        Value sum =
                from.invokeMethod(session.thread(), add, List.of(session.vm().mirrorOf(1000L)), 0);
        run.expect("the invoke's result", "1025", Describe.value(sum));
        Time.forward(session);
        session.runTo(Bank.class, "end");
        run.expect("afterward", "\"checking=25\"", Describe.value(session.call(from, "toString")));
        run.expect("output", BANK_OUTPUT, Time.finish(session));
    }

    @Scenario(compared = false)
    public static void changesAreRefused(Run run) throws Exception {
        Session session = Time.startAt(run, Redo.class, "after");
        Time.backward(session);
        session.runTo(Redo.class, "return");
        Value one = session.vm().mirrorOf(1);
        Map<String, Background.Action> changes = Map.of("a local",
                ()
                        -> session.setLocal("doubled", one),
                "a static",
                ()
                        -> session.type(Redo.class)
                                   .setValue(session.field(Redo.class, "calls"), one),
                "a pop",
                ()
                        -> session.thread().popFrames(session.frame()),
                "a return",
                ()
                        -> session.thread().forceEarlyReturn(one),
                "an interrupt",
                ()
                        -> session.thread().interrupt(),
                "a swap", () -> HotSwap.swap(session, Redo.class, "* 2", "* 3"));
        changes.forEach((name, change)
                                -> run.expect(name, "UnsupportedOperationException",
                                        Session.outcome(change)));
        run.expect("variables", "doubled=22 number=11", Describe.variables(session.frame()));
        run.expectContains("the output", "1055 hello base shape\n2 false\n", Time.finish(session));
        run.expectContains(
                "the reason", "the past cannot be changed", session.debuggee().awaitOutput());
    }

    @Scenario(compared = false)
    public static void changesInThePresentAreHistory(Run run) throws Exception {
        Session session = Time.startAt(run, Redo.class, "return");
        session.thread().popFrames(session.frame());
        session.runTo(Redo.class, "return");
        session.setLocal("doubled", session.vm().mirrorOf(100));
        session.callStatic(Redo.class.getName(), "inner", session.vm().mirrorOf(0));
        session.runTo(Redo.class, "greeting");
        session.thread().forceEarlyReturn(session.vm().mirrorOf("forced"));
        session.step(STEP_OVER);
        HotSwap.swap(session, Redo.class, "* 2", "* 4");
        session.runTo(Redo.class, "after");
        run.expect("calls", "4", Describe.value(session.staticValue(Redo.class, "calls")));
        Time.backward(session);
        session.runTo(Redo.class, "return");
        run.expect("after the swap", "doubled=44 number=11", Describe.variables(session.frame()));
        Time.resumeToSilentStop(session);
        session.runTo(Redo.class, "after");
        run.expect(
                "calls, replayed", "4", Describe.value(session.staticValue(Redo.class, "calls")));
        run.expect("output",
                "1250 forced base shape\n1110 hello base shape\n4 false\n[true, a, 1.0]\n",
                Time.finish(session));
    }

    /** The debugger has only the new version's lines and variables. */
    @Scenario(compared = false)
    public static void beforeAHotSwap(Run run) throws Exception {
        Session session = Time.startAt(run, Redo.class, "after");
        HotSwap.swap(
                session, Redo.class, "* 2", "* 3", "round += 10;", "int more = 10; round += more;");
        Time.backward(session);
        session.runTo(Redo.class, "return");
        run.expect("a body of the same shape", "doubled=22 number=11",
                Describe.variables(session.frame()));
        run.check(
                "another is obsolete", session.thread().frame(1).location().method().isObsolete());
        Time.forward(session);
        session.runTo(Redo.class, "after");
        run.expect("now", "at the present; time runs forward", Time.now(session));
    }

    @Scenario(compared = false)
    public static void debuggerDiesInThePast(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Bank.class, "end", Time.REWIND);
        wire.show(wire.invokeStatic(wire.type("Lvitro/Time;"), "backward"));
        wire.breakpoint(wire.location(Bank.class, "transfer"));
        wire.resume();
        wire.send(Command.VM_RESUME);
        wire.connection().abort();
        wire.debuggee().expectEnd(0, BANK_OUTPUT);
    }
}
