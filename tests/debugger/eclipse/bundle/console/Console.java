package console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;

/**
 * An Eclipse application that takes the place of the IDE's views. Each line of its input is a
 * user's action, with tabs between the words. It answers with a line that starts with "reply: ".
 */
public final class Console implements IApplication {
    private final List<String> loggedErrors = new CopyOnWriteArrayList<>();
    private Project project;
    private DebugView view;
    private Editor editor;

    /** The arguments are pairs of folders: classes, and their sources. */
    @Override
    public Object start(IApplicationContext context) throws Exception {
        String[] folders = (String[]) context.getArguments().get("application.args");
        project = new Project(folders);
        Platform.addLogListener((status, plugin) -> {
            if (status.matches(IStatus.ERROR)) {
                loggedErrors.add(describe(status));
            }
        });
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            System.out.println("reply: " + reply(line.split("\t")).replace('\n', ' '));
        }
        // The workspace is thrown away, so the time that saving it would take is spared.
        Runtime.getRuntime().halt(0);
        return EXIT_OK;
    }

    @Override
    public void stop() {}

    private String reply(String[] words) throws InterruptedException {
        try {
            return perform(words);
        } catch (CoreException refused) {
            return "error: " + describe(refused.getStatus());
        } catch (IOException | RuntimeException failure) {
            failure.printStackTrace();
            return "error: " + failure;
        }
    }

    private String perform(String[] words) throws CoreException, IOException, InterruptedException {
        return switch (words[0]) {
            case "await" -> view.awaitStop();
            case "threads" -> view.threadNames();
            case "revival" -> view.awaitRevival(words[1]);
            case "caller" -> view.selectCaller();
            case "variable" -> view.variable(words[1]).getValue().getValueString();
            case "evaluate" -> new Evaluation(project, view.frame()).valueOf(words[1]);
            case "save" -> editor().save(words[1], words[2]);
            case "replacement" -> editor().awaitReplacement();
            case "errors" -> takeLoggedErrors();
            default -> {
                act(words);
                yield "done";
            }
        };
    }

    private void act(String[] words) throws CoreException {
        switch (words[0]) {
            case "break" -> project.addBreakpoint(words[1], Integer.parseInt(words[2]));
            case "condition" -> project.addCondition(words[1]);
            case "watch" -> project.addWatchpoint(words[1], words[2]);
            case "catch" -> project.suspendOnUncaughtExceptions();
            case "clear" -> project.removeBreakpoints();
            case "attach" -> view = new DebugView(project.remoteApplication(words[1], words[2]));
            case "set" -> view.variable(words[1]).setValue(words[2]);
            case "resume" -> view.thread().resume();
            case "into" -> view.thread().stepInto();
            case "over" -> view.thread().stepOver();
            case "return" -> view.thread().stepReturn();
            case "suspend" -> view.thread().suspend();
            case "disconnect" -> view.disconnect();
            default -> throw new IllegalArgumentException("no such action: " + words[0]);
        }
    }

    private Editor editor() throws CoreException {
        if (editor == null) editor = new Editor(project.java());
        return editor;
    }

    private String takeLoggedErrors() {
        String errors = String.join("; ", loggedErrors);
        loggedErrors.clear();
        return errors;
    }

    private static String describe(IStatus status) {
        Throwable cause = status.getException();
        return status.getMessage() + (cause == null ? "" : " (" + cause + ")");
    }
}
