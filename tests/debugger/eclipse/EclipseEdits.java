package eclipse;

import harness.Debuggee;
import harness.Edits;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import targets.Pantry;

/** Eclipse's hot code replace, with the classes that its own compiler makes. */
public final class EclipseEdits {
    private EclipseEdits() {}

    @Scenario(compared = false)
    public static void eachIsTaken(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        Edits edits = new Edits();
        Debuggee pantry = Launch.of(run, Pantry.class).classPath(save(run, eclipse, edits)).running();
        eclipse.attachAndRun(pantry);
        edits.expectReport(pantry, "at first", "first");
        for (Edits.Edit edit : Edits.ALL) {
            edits.make(edit);
            save(run, eclipse, edits);
            run.expect("the outcome", "replaced", eclipse.ask("replacement"));
            edits.expectReport(pantry, edit.name(), edit.report());
        }
        eclipse.finish();
    }

    private static String save(Run run, Eclipse eclipse, Edits edits) throws Exception {
        Path text = Files.writeString(run.newDirectory().resolve("text"), edits.source());
        return eclipse.ask("save", "targets/Pantry.java", text.toString());
    }
}
