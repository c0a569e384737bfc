package jdb;

import harness.Debuggee;
import harness.Edits;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Workspace;
import java.nio.file.Path;
import java.util.Map;
import targets.Pantry;

/** Edits that HotSpot refuses, swapped in with jdb, which sends one class at a time. */
public final class EverydayEdits {
    private static final String DUMP = "dump targets.Pantry.SHELF";

    private EverydayEdits() {}

    @Scenario(compared = false)
    public static void eachIsTaken(Run run) throws Exception {
        Workspace workspace = new Workspace(run, Pantry.class);
        Debuggee pantry = workspace.launch().running();
        Jdb jdb = Jdb.attachToRunning(pantry, Places.SOURCES);
        Edits edits = new Edits();
        edits.expectReport(pantry, "at first", "first");
        for (Edits.Edit edit : Edits.ALL) {
            edits.make(edit);
            run.expect("jdb's complaints", "", redefine(jdb, workspace.compile(edits.source())));
            edits.expectReport(pantry, edit.name(), edit.report());
        }
        String fields = jdb.ask("fields targets.Pantry$Shelf");
        run.expectContains("the debugger's view", "double weight\n", fields);
        run.check("it lacks the removed field", !fields.contains("kept"));
    }

    @Scenario(compared = false)
    public static void aRefusalChangesNothing(Run run) throws Exception {
        Workspace workspace = new Workspace(run, Pantry.class);
        Debuggee pantry = workspace.launch().running();
        Jdb jdb = Jdb.attachToRunning(pantry, Places.SOURCES);
        Edits edits = new Edits();
        edits.expectReport(pantry, "at first", "first");
        edits.make(new Edits.Edit("a superclass", "return \"\";", "", "class Shelf {",
                "class Shelf extends Thread {"));
        run.expectContains("jdb", "Error redefining", redefine(jdb, workspace.compile(edits.source())));
        pantry.process().await("vitro: cannot swap targets.Pantry$Shelf: ");
        edits.expectReport(pantry, "afterwards", "first");
    }

    @Scenario(compared = false)
    public static void historyKeepsTheOldShape(Run run) throws Exception {
        Workspace workspace = new Workspace(run, Pantry.class);
        Debuggee pantry = workspace.launch().options("-XX:+Rewind").suspended();
        Jdb jdb = Jdb.attach(pantry, Places.SOURCES);
        pantry.process().sendLine("\n\n");
        jdb.type("stop at " + JdbCommands.place(Pantry.class, "report"), "cont", "cont");
        Edits edits = new Edits();
        edits.make(Edits.ALL.get(0));
        redefine(jdb, workspace.compile(edits.source()));
        jdb.type("cont");
        run.expectContains("the present", "added: 1", jdb.type(DUMP));
        jdb.type("print vitro.Time.backward()", "cont", "cont");
        run.expectContains("before the swap", "reports: 1\n    weight: 5\n    note: \"old\"\n    added: 0",
                jdb.type(DUMP));
        jdb.type("print vitro.Time.forward()", "cont", "cont");
        run.expectContains("the present again", "added: 1\n    kept: \"null!\"", jdb.type(DUMP));
    }

    /** jdb cannot redefine a class that is not loaded, and need not. */
    private static String redefine(Jdb jdb, Map<String, Path> changed) throws Exception {
        StringBuilder replies = new StringBuilder();
        for (Map.Entry<String, Path> file : changed.entrySet()) {
            String reply = jdb.ask("redefine " + file.getKey() + " " + file.getValue());
            if (!reply.contains("No class named")) replies.append(reply);
        }
        return replies.toString();
    }
}
