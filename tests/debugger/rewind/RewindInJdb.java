package rewind;

import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import java.nio.file.Path;
import java.util.List;
import jdb.Jdb;
import jdb.JdbCommands;
import targets.Tally;
import targets.Thermostat;
import targets.WildPointer;

/** The real jdb at both ends of history, and with the variables of -XX:+ShowTime. */
public final class RewindInJdb {
    private static final String START = "vitro: reached the start of history";
    private static final String BACKWARD = "set $backward = true";
    private static final String FORWARD = "set $backward = false";

    private RewindInJdb() {}

    @Scenario(compared = false)
    public static void survivesTheStartOfHistory(Run run) throws Exception {
        Debuggee program = Launch.of(run, Tally.class).options(Time.REWIND).suspended();
        Jdb jdb = stopAt(program, Tally.class, "first");
        jdb.type("print vitro.Time.backward()", "cont");
        program.process().await(START);
        run.expectContains("now", "at the start of history", jdb.type("print vitro.Time.now()"));
        run.expectContains("the breakpoint again", "// @first", jdb.type("cont"));
        run.expectContains("a step", "number <= 3", jdb.type("next"));
        jdb.type("cont");
        run.expectContains("output", "14\n", program.awaitOutput());
    }

    @Scenario(compared = false)
    public static void isHeldWithNoRequestAtAll(Run run) throws Exception {
        Debuggee program = Launch.of(run, Tally.class).options(Time.SHOW_TIME).suspended();
        Jdb jdb = stopAt(program, Tally.class, "first");
        jdb.type("clear " + JdbCommands.place(Tally.class, "first"),
                "ignore uncaught java.lang.Throwable", BACKWARD);
        jdb.resumeWithoutStop();
        program.process().await(Time.HELD);
        jdb.type("suspend");
        jdb.chooseThread("main");
        run.expectContains("the direction", "= false", jdb.type("print $backward"));
        run.expectContains("a call", "\"2a\"", jdb.type("print java.lang.Integer.toHexString(42)"));
        jdb.type("stop at " + JdbCommands.place(Tally.class, "add"));
        run.expectContains("a new breakpoint", "// @add", jdb.type("cont"));
    }

    @Scenario(compared = false)
    public static void turnsByAVariable(Run run) throws Exception {
        Debuggee program = Launch.of(run, Tally.class).options(Time.SHOW_TIME).suspended();
        Jdb jdb = stopAt(program, Tally.class, "print");
        run.expectContains("locals", "$backward = false", jdb.type("locals"));
        run.expectContains("once set", "$backward = true", jdb.type(BACKWARD, "locals"));
        run.expectContains("two steps back", "// @add", jdb.type("next", "next"));
        run.expectContains("the sum", "sum = 5", jdb.type("locals"));
        run.expectContains("forward again", "// @print", jdb.type(FORWARD, "cont"));
        jdb.type("cont");
        program.expectEnd(0, "14\n");
    }

    @Scenario(compared = false)
    public static void goesToBookmarks(Run run) throws Exception {
        Debuggee program = Launch.of(run, Tally.class).options(Time.SHOW_TIME).suspended();
        Jdb jdb = stopAt(program, Tally.class, "square");
        String early = moment(jdb);
        jdb.type("cont", "cont", "step up", "next");
        String late = moment(jdb);
        for (String command : List.of("cont", "step", "next")) {
            run.expectContains("back", "// @square", jdb.type("set $moment = " + early, command));
            run.expectContains("the number", "number = 1", jdb.type("locals"));
            run.expectContains("on", "// @add", jdb.type("set $moment = " + late, command));
            run.expect("the moment", late, moment(jdb));
        }
        jdb.type("set $moment = " + late + "000");
        program.process().await("it is after the present");
        run.expect("a refusal leaves it", late, moment(jdb));
        run.expectContains("now", "at the present", jdb.type("print vitro.Time.now()"));
    }

    /** A change by a debugger would end the file early. */
    @Scenario(compared = false)
    public static void leavesARecordingWhole(Run run) throws Exception {
        Path recording = run.newDirectory().resolve("run.rec");
        Debuggee program = Launch.of(run, Tally.class)
                .options(Time.SHOW_TIME, "-XX:Record=" + recording)
                .suspended();
        Jdb jdb = stopAt(program, Tally.class, "print");
        String here = moment(jdb);
        jdb.type(BACKWARD, "next", FORWARD, "set $moment = " + here, "cont", "cont");
        program.awaitOutput();
        Time.startReplay(run, recording).expectEnd(0, "14\n");
    }

    @Scenario(compared = false)
    public static void stopsAtTheExit(Run run) throws Exception {
        Debuggee program =
                Launch.of(run, Tally.class).options(Time.SHOW_TIME, Time.STOP_AT_EXIT).suspended();
        Jdb jdb = Jdb.attach(program, Places.SOURCES);
        run.expectContains("the stop", "Tally.main()", jdb.type("cont"));
        program.process().await("14\nvitro: the program is about to exit");
        String last = moment(jdb);
        run.expectContains("a step back", "// @print", jdb.type(BACKWARD, "next"));
        jdb.type("cont");
        program.process().await(START);
        jdb.type("cont");
        run.expect("the exit again", last, moment(jdb));
        run.expectContains("past it", "The application exited", jdb.type("cont"));
        run.expect("exit status", 0, program.process().awaitExit());
    }

    @Scenario(compared = false)
    public static void seesIndirectWrites(Run run) throws Exception {
        Debuggee program = Launch.of(run, Thermostat.class).options(Time.SHOW_TIME).suspended();
        Jdb jdb = stopAt(program, Thermostat.class, "end");
        jdb.type("watch " + Thermostat.class.getName() + ".degrees", BACKWARD);
        List<String> writes = List.of("plain", "reflection", "setter", "handle", "atomic");
        for (int old = writes.size() - 1; old >= 0; old--) {
            expectWrite(run, jdb, writes.get(old), old);
        }
        jdb.type(FORWARD);
        for (int old = 1; old < writes.size(); old++) {
            expectWrite(run, jdb, writes.get(old), old);
        }
    }

    @Scenario(compared = false)
    public static void holdsBeforeARecordedCrash(Run run) throws Exception {
        Debuggee replay = Time.startDebuggedReplay(run, record(run, WildPointer.class));
        Jdb jdb = Jdb.attach(replay, Places.SOURCES);
        jdb.type("cont");
        replay.process().await("the recorded run crashed here");
        run.expectContains("the stack", frameAt(WildPointer.class, "read"), jdb.type("where"));
        String crash = moment(jdb);
        jdb.type("cont");
        run.expect("it cannot be passed", crash, moment(jdb));
        jdb.type("stop at " + JdbCommands.place(WildPointer.class, "aim"), BACKWARD);
        run.expectContains("before it", "address = 4", jdb.type("cont", "locals"));
    }

    @Scenario(compared = false)
    public static void answersAtTheEndOfAFileCutShort(Run run) throws Exception {
        Path recording = run.newDirectory().resolve("run.rec");
        Debuggee recorded = Launch.of(run, Tally.class).options("-XX:Record=" + recording).suspended();
        // A change by the debugger ends the file.
        stopAt(recorded, Tally.class, "print").type("set sum = 0", "cont");
        recorded.awaitOutput();
        Debuggee replay = Time.startDebuggedReplay(run, recording);
        Jdb jdb = Jdb.attach(replay, Places.SOURCES);
        for (String command : List.of("cont", "cont", "next")) {
            jdb.type(command);
            replay.process().await("the recording was cut short");
        }
        jdb.type("stop at " + JdbCommands.place(Tally.class, "add"), BACKWARD);
        run.expectContains("before it", "sum = 5", jdb.type("cont", "locals"));
    }

    private static void expectWrite(Run run, Jdb jdb, String label, int old) throws Exception {
        run.expectContains(label, "is " + old + ", will be " + (old + 1), jdb.type("cont"));
        run.expectContains("the stack", frameAt(Thermostat.class, label), jdb.type("where"));
    }

    private static String frameAt(Class<?> target, String label) throws Exception {
        return JdbCommands.place(target, label).replaceFirst(".*\\.(\\w+):", "($1.java:") + ")";
    }

    private static Jdb stopAt(Debuggee program, Class<?> target, String label) throws Exception {
        Jdb jdb = Jdb.attach(program, Places.SOURCES);
        jdb.type("stop at " + JdbCommands.place(target, label), "cont");
        return jdb;
    }

    private static String moment(Jdb jdb) throws Exception {
        return Long.valueOf(jdb.ask("print $moment").replaceFirst("(?s).*= ", "").strip()).toString();
    }

    private static Path record(Run run, Class<?> target) throws Exception {
        Path recording = run.newDirectory().resolve("run.rec");
        Launch.of(run, target).options("-XX:Record=" + recording).start().awaitOutput();
        return recording;
    }
}
