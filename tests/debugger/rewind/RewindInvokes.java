package rewind;

import agent.AgentJar;
import com.sun.jdi.ClassType;
import com.sun.jdi.InvocationException;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ThreadReference;
import harness.Background;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import java.nio.file.Path;
import java.util.List;
import jdb.Jdb;
import jdb.JdbCommands;
import jdi.Describe;
import jdi.Session;
import targets.Porter;
import targets.Vault;

/** Methods that a debugger invokes in the past. */
public final class RewindInvokes {
    private static final String OUTPUT = "2 ducat\n";

    private RewindInvokes() {}

    @Scenario(compared = false)
    public static void useTheLibrary(Run run) throws Exception {
        Session session = startInThePast(run);
        ObjectReference coin = session.object("coin");
        run.expect("a record", "\"Coin[name=ducat, worth=2.5]\"",
                Describe.value(session.call(coin, "toString")));
        run.expect("a format", "\"000 1.50 1E+3\"", call(session, "formatted"));
        run.expect("a stream", "\"#1#2#3\"", call(session, "streamed"));
        run.expect("dates", "\"1970-01-01T00:00:00Z PT1H30M\"", call(session, "dated"));
        run.expect("the time zone", "\"1970\"", call(session, "inLocalTime"));
        run.expect("a class that is not loaded", "\"new\"", call(session, "withNewClass"));
        run.expect("a sleep and collections", "\"slept\"", call(session, "patient"));
        Time.forward(session);
        session.runTo(Vault.class, "end");
        run.expect("the same coin", coin, session.local("coin"));
        run.expect("in the present", "\"002 1.50 1E+3\"", call(session, "formatted"));
        run.expect("output", OUTPUT, Time.finish(session));
    }

    /** No jar is open yet: the program's classes are in a folder, which comes first. */
    @Scenario(compared = false)
    public static void doWhatAnIdeEvaluates(Run run) throws Exception {
        Launch launch = Launch.of(run, Vault.class)
                .classPath(Places.classPathWith("asm"))
                .options(Time.REWIND, "-javaagent:" + AgentJar.capturing(run));
        expectEvaluationsToWork(run, goBack(Session.start(launch)));
    }

    @Scenario(compared = false)
    public static void doWhatAnIdeEvaluatesInARecording(Run run) throws Exception {
        Path recording = run.newDirectory().resolve("run.rec");
        Launch.of(run, Vault.class)
                .classPath(Places.classPathWith("asm"))
                .options("-XX:Record=" + recording)
                .start()
                .awaitOutput();
        expectEvaluationsToWork(run, goBack(Time.replay(run, recording)));
    }

    private static void expectEvaluationsToWork(Run run, Session session) throws Exception {
        run.expect("a missing class", "\"java.lang.ClassNotFoundException: no.Such\"",
                call(session, "withMissingClass"));
        run.expect("a class in a jar", "\"Opcodes\"", call(session, "withClassInJar"));
        run.expect("the time zone", "\"1970\"", call(session, "inLocalTime"));
        run.expect("another zone", "\"09:00\"", call(session, "inTokyo"));
        run.expect("memory off the heap", "\"5\"", call(session, "offTheHeap"));
    }

    @Scenario(compared = false)
    public static void cannotReachTheOutside(Run run) throws Exception {
        Session session = startInThePast(run);
        run.expectContains("printing", "cannot run in the past", call(session, "loud"));
        run.expectContains("exiting", "cannot exit in the past", call(session, "quit"));
        run.expect("output", OUTPUT, Time.finish(session));
    }

    @Scenario(compared = false)
    public static void cannotWaitForAnotherThread(Run run) throws Exception {
        Session session = startInThePast(run);
        run.expect("a held lock", "UnsupportedOperationException",
                Session.outcome(() -> call(session, "blocked")));
        run.expect("the next invoke", "\"#1#2#3\"", call(session, "streamed"));
        session.runTo(Vault.class, "lock");
        run.expect("the thread", "guard", session.thread().name());
        run.expect("output", OUTPUT, Time.finish(session));
    }

    @Scenario(compared = false)
    public static void oneThatHangsInThePresentLetsTimeTurn(Run run) throws Exception {
        Session session = Time.startAt(run, Porter.class, "duty");
        ClassType porter = session.type(Porter.class);
        ThreadReference main = session.thread();
        Background.start(
                () -> porter.invokeMethod(main, Session.method(porter, "hang"), List.of(), 0));
        session.debuggee().process().await("hanging\n");
        session.enable(session.breakpoint(Porter.class, "round"));
        session.next();
        session.clearRequests();
        Time.backward(session);
        session.runToMethod(Porter.class.getName(), "main");
        run.expectContains("now", "in the past", Time.now(session));
    }

    /** An IDE may refuse to evaluate a class that its project lacks. */
    // Since JDK 21 Method.invoke has overloads, among which jdb cannot choose for a null.
    @Scenario(compared = false, until = 17)
    public static void turnTimeByReflection(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Vault.class).options(Time.REWIND).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + JdbCommands.place(Vault.class, "end"), "cont");
        String call = "print java.lang.Class.forName(\"vitro.Time\")"
                + ".getMethod(\"%s\", null).invoke(null, null)";
        run.expectContains("turning", "time runs backward", jdb.type(call.formatted("backward")));
        run.expectContains("a step", "guard.join();", jdb.type("next"));
        run.expectContains(
                "turning again", "time runs forward", jdb.type(call.formatted("forward")));
        run.expectContains("a step", "// @end", jdb.type("next"));
        jdb.type("cont");
        debuggee.expectEnd(0, OUTPUT);
    }

    private static Session startInThePast(Run run) throws Exception {
        return goBack(Session.start(Launch.of(run, Vault.class).options(Time.REWIND)));
    }

    private static Session goBack(Session session) throws Exception {
        session.runTo(Vault.class, "end");
        Time.backward(session);
        session.runTo(Vault.class, "guarded");
        return session;
    }

    /** The result, or the exception that came instead. */
    private static String call(Session session, String method) throws Exception {
        try {
            return Describe.value(session.callStatic(Vault.class.getName(), method));
        } catch (InvocationException thrown) {
            return Describe.value(session.call(thrown.exception(), "toString"));
        }
    }
}
