package jdi;

import com.sun.jdi.ReferenceType;
import com.sun.jdi.StringReference;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import targets.Handlers;

/**
 * A property test. Each swap adds, removes, moves and edits several lambdas and anonymous classes
 * at once, so the compiler numbers them anew. An object that was made earlier must run some version
 * of its own code, and a new object the latest.
 */
public final class RandomEdits {
    private static final int SWAPS = 12;
    private static final List<String> WORDS = List.of("load", "save", "print", "close", "undo",
            "redo", "copy", "paste", "find", "zoom", "quit", "help", "sort", "merge", "split");

    private final Random random;
    private final List<Handler> source = new ArrayList<>();
    private final List<Handler> made = new ArrayList<>();
    private int count;

    private static final class Handler {
        String name;
        boolean isLambda;
        int version;

        String text() {
            return name + "." + version;
        }

        /** The name and the version are two constants, as an edit leaves most of a body alone. */
        String statement() {
            String value = "\"" + name + ".\".concat(\"" + version + "\")";
            return "KEPT.add(" + (isLambda ? "() -> " + value
                    : "new Supplier<String>() { public String get() { return " + value + "; } }")
                    + ");\n";
        }
    }

    private RandomEdits(long seed) {
        random = new Random(seed);
    }

    @Scenario(compared = false)
    public static void noObjectRunsAnothersCode(Run run) throws Exception {
        for (long seed = 1; seed <= 3; seed++) new RandomEdits(seed).check(run);
    }

    private void change() {
        int kind = source.size() < 3 ? 0 : random.nextInt(5);
        if (kind <= 1) {
            Handler handler = new Handler();
            handler.name = WORDS.get(count % WORDS.size()) + count++;
            handler.isLambda = random.nextBoolean();
            source.add(random.nextInt(source.size() + 1), handler);
        } else if (kind == 2) {
            source.remove(random.nextInt(source.size()));
        } else if (kind == 3) {
            Collections.swap(source, random.nextInt(source.size()), random.nextInt(source.size()));
        } else {
            source.get(random.nextInt(source.size())).version++;
        }
    }

    private void swap(Session session, Workspace workspace) throws Exception {
        String code = source.stream().map(Handler::statement).collect(Collectors.joining());
        String text = Files.readString(Sources.file(Handlers.class)).replace("// handlers", code);
        Map<ReferenceType, byte[]> classes = new HashMap<>();
        for (Map.Entry<String, Path> file : workspace.compile(text).entrySet()) {
            for (ReferenceType type : session.vm().classesByName(file.getKey())) {
                classes.put(type, Files.readAllBytes(file.getValue()));
            }
        }
        session.vm().redefineClasses(classes);
    }

    private void check(Run run) throws Exception {
        Workspace workspace = new Workspace(run, Handlers.class);
        Session session = Session.start(workspace.launch());
        session.runTo(Handlers.class, "start");
        for (int swap = 0; swap < SWAPS; swap++) {
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) change();
            swap(session, workspace);
            session.callStatic(Handlers.class.getName(), "register");
            made.addAll(source);
            var reply = (StringReference) session.callStatic(Handlers.class.getName(), "results");
            List<String> results = List.of(reply.value().split(" "));
            run.expect("whose code they run", made.stream().map(handler -> handler.name).toList(),
                    results.stream().map(text -> text.substring(0, text.indexOf('.'))).toList());
            run.expect("the new ones", source.stream().map(Handler::text).toList(),
                    results.subList(made.size() - source.size(), made.size()));
        }
        session.detach();
    }
}
