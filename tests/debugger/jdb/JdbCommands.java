package jdb;

import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import targets.Bank;
import targets.Echo;
import targets.Redo;
import targets.Spinner;

/** jdb's commands, and its ways of connecting. */
public final class JdbCommands {
    /** Many a build script still passes these. Later releases warn of them, or refuse them. */
    private static final String[] OLD_OPTIONS = {"-Xdebug", "-Xnoagent", "-Djava.compiler=NONE"};

    private JdbCommands() {}

    @Scenario
    public static void breakpointsAndSteps(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + place(Bank.class, "loop"), "stop in targets.Bank$Account.<init>");
        jdb.type("run", "where", "clear", "clear targets.Bank$Account.<init>", "cont", "list");
        jdb.type("step", "step", "next", "stepi", "stepi", "wherei", "up", "locals", "up", "down");
        jdb.type("down", "down", "step up", "next", "next", "next", "next", "next");
        jdb.type("clear " + place(Bank.class, "loop"), "stop at targets.Bank:1");
        jdb.type("stop in targets.Bank.missing", "catch java.lang.IllegalStateException");
        jdb.type("cont", "where", "locals", "ignore java.lang.IllegalStateException", "step",
                "cont");
        debuggee.noteEnd();
    }

    @Scenario
    public static void readingAndWriting(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + place(Bank.class, "transfer"), "cont", "locals", "print from");
        jdb.type("dump to", "dump from.limits", "print from.limits[1] + amount", "print missing");
        jdb.type(
                "print from.owner.length()", "print to.history.size()", "print from.limits.length");
        jdb.type("print java.lang.Integer.toHexString(255)", "print new java.lang.String(\"new\")");
        jdb.type("print from.add(-1000L)", "set amount = 7", "set from.balance = 500");
        jdb.type("set from.limits[0] = 11", "set targets.Bank.transfers = 40", "set to = from");
        jdb.type("locals", "dump from.limits", "class targets.Bank$Account");
        jdb.type("fields targets.Bank$Account", "methods targets.Bank");
        jdb.type("clear " + place(Bank.class, "transfer"), "cont");
        debuggee.noteEnd();
    }

    @Scenario
    public static void watchesLocksAndPops(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop in targets.Bank$Account.add", "cont", "lock this", "threadlocks");
        jdb.type("clear targets.Bank$Account.add", "pop", "where", "step", "step up");
        jdb.type("watch targets.Bank.transfers", "cont", "unwatch targets.Bank.transfers");
        jdb.type("watch access targets.Bank$Account.owner", "cont");
        jdb.type("unwatch access targets.Bank$Account.owner", "trace method exits", "cont", "cont");
        jdb.type("untrace", "cont");
        debuggee.noteEnd();
    }

    @Scenario
    public static void threadsAndGroups(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + place(Bank.class, "transfer"), "cont");
        // On HotSpot the threads of other groups may not have begun to wait yet.
        jdb.type("threadgroups", "threadgroup main", "threads", "where");
        jdb.type("clear " + place(Bank.class, "transfer"), "cont");
        debuggee.noteEnd();
    }

    @Scenario
    public static void redefineAndPop(Run run) throws Exception {
        Path file = run.newDirectory().resolve("Redo.class");
        Files.write(file, Sources.edited(run, Redo.class, "number * 2", "number * 3"));
        Debuggee debuggee = Launch.of(run, Redo.class).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + place(Redo.class, "return"), "cont", "lines targets.Redo inner");
        run.note(jdb.ask("redefine targets.Redo " + file));
        jdb.type("where", "locals", "clear", "pop", "step", "next", "next", "locals", "cont");
        debuggee.noteEnd();
    }

    @Scenario
    public static void spinningProgram(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Spinner.class).suspended();
        Jdb jdb = Jdb.attach(debuggee, Places.SOURCES);
        jdb.type("stop at " + place(Spinner.class, "loop"), "cont");
        jdb.type("clear " + place(Spinner.class, "loop"), "resume", "threads main", "suspend");
        jdb.chooseThread("main");
        jdb.type("where", "resume", "suspend");
        jdb.chooseThread("main");
        jdb.type("set targets.Spinner.done = true", "cont");
        debuggee.expectEnd(0, "spinning\nreleased\n");
    }

    @Scenario
    public static void detachAndAttachAgain(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Echo.class)
                .options(Runtime.version().feature() == 17 ? OLD_OPTIONS : new String[0])
                .options("-Xrunjdwp:transport=dt_socket,server=y,suspend=n,address=0")
                .start();
        for (String line : new String[] {"first", "second"}) {
            Jdb jdb = Jdb.attachToRunning(debuggee, Places.SOURCES);
            debuggee.echo("attached");
            jdb.type("stop in targets.Echo.answer");
            debuggee.process().sendLine(line);
            run.note(jdb.awaitStop());
            jdb.type("locals", "print targets.Echo.answered");
            jdb.quit();
        }
        debuggee.echo("alone");
        debuggee.process().sendLine("quit");
        debuggee.noteEnd();
    }

    @Scenario
    public static void programConnectsToJdb(Run run) throws Exception {
        Jdb jdb = Jdb.listen(run, Places.SOURCES);
        String address = Debuggee.LOOPBACK + ":" + jdb.awaitPort();
        Debuggee debuggee = Launch.of(run, Bank.class).agent("server=n,address=" + address).start();
        jdb.awaitStart();
        jdb.type("stop at " + place(Bank.class, "end"), "cont", "print savings", "cont");
        debuggee.noteEnd();
    }

    /** A marked line, as jdb's "stop at" takes it. */
    public static String place(Class<?> target, String label) throws IOException {
        return target.getName() + ":" + Sources.line(target, label);
    }
}
