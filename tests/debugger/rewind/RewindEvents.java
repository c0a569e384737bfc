package rewind;

import com.sun.jdi.Field;
import com.sun.jdi.event.Event;
import com.sun.jdi.request.BreakpointRequest;
import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.io.FileDescriptor;
import java.util.ArrayList;
import java.util.List;
import jdb.Examples;
import jdi.Describe;
import jdi.Session;
import targets.Bank;
import targets.Glutton;
import targets.Happenings;
import targets.Opener;

/** Continuing backward to breakpoints, exceptions, watchpoints and the start of history. */
public final class RewindEvents {
    private RewindEvents() {}

    @Scenario(compared = false)
    public static void whoStoredNull(Run run) throws Exception {
        Debuggee debuggee = Launch.ofExample(run, "WhoStoredNull").options(Time.REWIND).suspended();
        String replies = Examples.playScript(debuggee, "WhoStoredNull");
        run.expectContains("the first stop", "NullPointerException (uncaught)", replies);
        run.expectContains("the write", "is \"east\", will be null: \"thread=janitor\"", replies);
        run.expectContains("its line", "order.customer = null;", replies);
        run.expectContains("the end", "The application exited", replies);
    }

    @Scenario(compared = false, eclipse = true)
    public static void breakpointsSetAfterward(Run run) throws Exception {
        Session session = Time.startAt(run, Bank.class, "end");
        Time.backward(session);
        session.enable(session.breakpoint(Bank.class, "transfer"));
        for (String amount : List.of("75", "50", "25")) {
            session.resume();
            run.expect("amount", amount, Describe.value(session.local("amount")));
        }
        Time.forward(session);
        session.resume();
        run.expect("forward again", "50", Describe.value(session.local("amount")));
    }

    /** An IDE evaluates a condition at each hit, and resumes if it is false. */
    @Scenario(compared = false)
    public static void clientsCondition(Run run) throws Exception {
        Session session = Time.startAt(run, Bank.class, "end");
        Time.backward(session);
        session.enable(session.breakpoint(Bank.class, "transfer"));
        do {
            session.resume();
        } while (!Describe.value(session.call(session.object("to"), "toString")).endsWith("=25\""));
        run.expect("amount", "50", Describe.value(session.local("amount")));
    }

    @Scenario(compared = false)
    public static void fieldWrittenByJni(Run run) throws Exception {
        Session session = Time.startAt(run, Opener.class, "end");
        Field number = session.field(FileDescriptor.class, "fd");
        session.enable(session.requests().createModificationWatchpointRequest(number));
        Time.backward(session);
        for (String writer : List.of("close0", "open0")) {
            session.resume();
            run.expect("the writer", writer, session.frame().location().method().name());
        }
        Time.forward(session);
        session.resume();
        run.expect("forward again", "close0", session.frame().location().method().name());
        run.expect("output", "-1\n", Time.finish(session));
    }

    @Scenario(compared = false)
    public static void instanceFilter(Run run) throws Exception {
        Session session = Time.startAt(run, Bank.class, "end");
        BreakpointRequest request = session.breakpoint(Bank.Account.class, "add");
        request.addInstanceFilter(session.object("savings"));
        Time.backward(session);
        session.resumeWith(request);
        run.expect("amount", "50", Describe.value(session.local("amount")));
    }

    @Scenario(compared = false)
    public static void sameEventsInReverse(Run run) throws Exception {
        Session session = Time.startAt(run, Happenings.class, "start");
        Field number = session.field(Happenings.Cell.class, "number");
        session.enable(session.requests().createModificationWatchpointRequest(number));
        session.enable(session.requests().createAccessWatchpointRequest(number));
        session.enable(session.requests().createExceptionRequest(null, true, true));
        BreakpointRequest end = session.enable(session.breakpoint(Happenings.class, "end"));
        List<String> events = new ArrayList<>();
        for (Event event; (event = session.resume().eventIterator().next()).request() != end; ) {
            events.add(Describe.event(event) + Time.stack(session.thread()));
        }
        Time.backward(session);
        for (int index = events.size() - 1; index >= 0 && run.failures().isEmpty(); index--) {
            String event = Describe.events(session.resume());
            run.expect("event " + index, events.get(index), event + Time.stack(session.thread()));
        }
    }

    @Scenario(compared = false)
    public static void startOfHistory(Run run) throws Exception {
        Session session = Time.startAt(run, Bank.class, "end");
        Time.backward(session);
        Time.resumeToSilentStop(session);
        run.expectContains("now", "forward", Time.now(session));
        session.runTo(Bank.class, "end");
        run.expectContains("now", "at the present", Time.now(session));
        run.expect("output", RewindState.BANK_OUTPUT, Time.finish(session));
    }

    @Scenario(compared = false)
    public static void boundedHistory(Run run) throws Exception {
        Session session =
                Session.startAt(run, Glutton.class, "end", Time.REWIND, "-XX:RewindMemory=64m");
        Time.backward(session);
        session.runTo(Glutton.class, "read");
        run.expect("count", Integer.toString(Glutton.MEGABYTES - 1),
                Describe.value(session.local("count")));
        session.debuggee().process().await("vitro: history has filled its 64 MB");
        session.runTo(Glutton.class, "start");
        run.expectContains("now", "at the start of history", Time.now(session));
        session.runTo(Glutton.class, "end");
        run.expectContains("now", "at the present", Time.now(session));
        run.expect("output", "ate true\n", Time.finish(session));
    }
}
