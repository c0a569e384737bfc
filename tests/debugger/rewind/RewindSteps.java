package rewind;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_LINE;
import static com.sun.jdi.request.StepRequest.STEP_MIN;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import com.sun.jdi.event.StepEvent;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.util.ArrayList;
import java.util.List;
import jdb.Jdb;
import jdb.JdbCommands;
import jdi.Describe;
import jdi.Session;
import targets.Bank;
import targets.Paths;
import targets.Vault;

/** Steps backward stop where the same steps forward did, in reverse order. */
public final class RewindSteps {
    private RewindSteps() {}

    @Scenario(compared = false, eclipse = true)
    public static void intoByLine(Run run) throws Exception {
        retrace(Time.startAt(run, Paths.class, "start"), STEP_LINE, STEP_INTO, "interrupted");
    }

    @Scenario(compared = false)
    public static void intoByBytecodeWithOperands(Run run) throws Exception {
        Session session =
                Session.startAt(run, Paths.class, "start", Time.REWIND, "-XX:+ShowOperands");
        retrace(session, STEP_MIN, STEP_INTO, "indirectCalls");
    }

    /** This goes through intrinsics, their helpers, and reflection. */
    @Scenario(compared = false)
    public static void intoTheLibrary(Run run) throws Exception {
        retrace(Time.startAt(run, Paths.class, "exceptions"), STEP_LINE, STEP_INTO, "indirectCalls",
                new String[0]);
        retrace(Time.startAt(run, Paths.class, "firstUse"), STEP_MIN, STEP_INTO, "interrupted",
                new String[0]);
    }

    @Scenario(compared = false)
    public static void overMeetsBreakpoint(Run run) throws Exception {
        Session session = Time.startAt(run, Paths.class, "end");
        Time.backward(session);
        session.enable(session.breakpoint(Paths.class, "sleep"));
        session.enable(
                session.requests().createStepRequest(session.thread(), STEP_LINE, STEP_OVER));
        session.resume();
        run.expect("the breakpoint", Sources.line(Paths.class, "sleep"), line(session));
        session.resume();
        run.expect("the step's end", Sources.line(Paths.class, "end") - 1, line(session));
    }

    @Scenario(compared = false)
    public static void pastTheStartOfAThread(Run run) throws Exception {
        Session session = Time.startAt(run, Vault.class, "lock");
        Time.backward(session);
        for (int depth : new int[] {STEP_OUT, STEP_OUT, STEP_OVER, STEP_INTO, STEP_OVER}) {
            session.step(depth);
            run.expect("the thread", "guard", session.thread().name());
        }
        run.expectContains("now", "backward", Time.now(session));
        Time.forward(session);
        session.runTo(Vault.class, "end");
        run.expect("output", "2 ducat\n", Time.finish(session));
    }

    @Scenario(compared = false)
    public static void pastTheStart(Run run) throws Exception {
        Session session = Time.startAt(run, Paths.class, "start");
        Time.backward(session);
        run.check("a step's event",
                session.step(STEP_INTO).eventIterator().next() instanceof StepEvent);
        run.expectContains("now", "at the start of history", Time.now(session));
        session.runTo(Paths.class, "start");
        run.expect("now", "at the present; time runs forward", Time.now(session));
    }

    /** No step into would have stopped at these two bytecodes, but a breakpoint did. */
    @Scenario(compared = false)
    public static void intoFromBreakpoints(Run run) throws Exception {
        retrace(Time.startAt(run, Paths.Descending.class, "compare"), STEP_LINE, STEP_INTO, "main");
        Session session = Session.start(Launch.of(run, Paths.class).options(Time.REWIND));
        session.runToMethod(Paths.Late.class.getName(), "<clinit>");
        retrace(session, STEP_LINE, STEP_INTO, "sorting");
    }

    @Scenario(compared = false)
    public static void overByLine(Run run) throws Exception {
        retrace(Time.startAt(run, Paths.class, "loops"), STEP_LINE, STEP_OVER, "main");
        retrace(Time.startAt(run, Paths.class, "indirect"), STEP_LINE, STEP_OVER, "main");
    }

    @Scenario(compared = false)
    public static void overByBytecode(Run run) throws Exception {
        retrace(Time.startAt(run, Paths.class, "factorial"), STEP_MIN, STEP_OVER, "main");
    }

    @Scenario(compared = false)
    public static void outGoesToTheCall(Run run) throws Exception {
        Session session = Time.startAt(run, Paths.class, "bottom");
        Time.backward(session);
        for (String number : List.of("2", "3")) {
            session.step(STEP_OUT);
            run.expect("variables before the call", "number=" + number,
                    Describe.variables(session.frame()));
        }
        session.step(STEP_OUT);
        run.expect("line", Sources.line(Paths.class, "start") + 1, line(session));
    }

    @Scenario(compared = false)
    public static void inJdb(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).options(Time.REWIND).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + JdbCommands.place(Bank.class, "count"), "cont");
        jdb.type("clear " + JdbCommands.place(Bank.class, "count"));
        run.expectContains("now", "at the present", jdb.type("print vitro.Time.now()"));
        run.expectContains("turning", "backward", jdb.type("print vitro.Time.backward()"));
        run.expectContains("a step over", "long total =", jdb.type("next"));
        run.expectContains("the heap", "épargne=0", jdb.type("print to"));
        run.expectContains("a step into", "bci=7", jdb.type("step"));
        run.expectContains("another", "return balance;", jdb.type("step"));
        run.expectContains("a step out", "// @transfer", jdb.type("step up"));
        run.expectContains("the heap", "checking=100", jdb.type("print from"));
        run.expectContains("now", "before the present", jdb.type("print vitro.Time.now()"));
        jdb.type("print vitro.Time.forward()", "cont");
        debuggee.expectEnd(0, RewindState.BANK_OUTPUT);
    }

    private static int line(Session session) throws Exception {
        return session.frame().location().lineNumber();
    }

    private static void retrace(Session session, int size, int depth, String until)
            throws Exception {
        retrace(session, size, depth, until, Session.LIBRARY);
    }

    /** Steps until a method is reached, back over all but the last step, and forward again. */
    private static void retrace(Session session, int size, int depth, String until,
            String[] excluded) throws Exception {
        Run run = session.debuggee().run();
        List<List<String>> stops = new ArrayList<>();
        do {
            stops.add(Time.stack(session.thread()));
            session.step(size, depth, excluded);
        } while (!session.frame().location().method().name().equals(until));
        Time.backward(session);
        boolean hasLeftMethod = depth == STEP_OVER;
        for (int index = stops.size() - 1; index >= 0 && run.failures().isEmpty(); index--) {
            session.step(size, hasLeftMethod ? STEP_INTO : depth, excluded);
            hasLeftMethod = false;
            run.expect("back at stop " + index, stops.get(index), Time.stack(session.thread()));
        }
        Time.forward(session);
        for (int index = 1; index < stops.size() && run.failures().isEmpty(); index++) {
            session.step(size, depth, excluded);
            run.expect("again at stop " + index, stops.get(index), Time.stack(session.thread()));
        }
    }
}
