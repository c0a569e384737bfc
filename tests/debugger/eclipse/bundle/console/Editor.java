package console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.core.resources.ICommand;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugException;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.debug.core.IJavaDebugTarget;
import org.eclipse.jdt.debug.core.IJavaHotCodeReplaceListener;
import org.eclipse.jdt.debug.core.JDIDebugModel;

/** Saves a source file. Eclipse's builder compiles it, and its hot code replace does the rest. */
final class Editor implements IJavaHotCodeReplaceListener {
    private final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();
    private final IProject project;

    Editor(IJavaProject java) throws CoreException {
        project = java.getProject();
        IProjectDescription description = project.getDescription();
        ICommand builder = description.newCommand();
        builder.setBuilderName(JavaCore.BUILDER_ID);
        description.setBuildSpec(new ICommand[] {builder});
        project.setDescription(description, null);
        project.getFolder("src").create(true, true, null);
        IClasspathEntry[] old = java.getRawClasspath();
        IClasspathEntry[] entries = new IClasspathEntry[old.length + 1];
        entries[0] = JavaCore.newSourceEntry(project.getFolder("src").getFullPath());
        System.arraycopy(old, 0, entries, 1, old.length);
        java.setRawClasspath(entries, null);
        JDIDebugModel.addHotCodeReplaceListener(this);
    }

    /** Gives a file of the project the text of another, and returns the folder of the classes. */
    String save(String name, String text) throws CoreException, IOException {
        Path folder = project.getLocation().toPath();
        Path file = folder.resolve("src").resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, Files.readString(Path.of(text)));
        project.refreshLocal(IResource.DEPTH_INFINITE, null);
        project.getFile("src/" + name).touch(null);
        project.getWorkspace().build(IncrementalProjectBuilder.INCREMENTAL_BUILD, null);
        return folder.resolve("bin").toString();
    }

    String awaitReplacement() throws InterruptedException {
        return outcomes.take();
    }

    @Override
    public void hotCodeReplaceSucceeded(IJavaDebugTarget target) {
        outcomes.add("replaced");
    }

    @Override
    public void hotCodeReplaceFailed(IJavaDebugTarget target, DebugException cause) {
        outcomes.add("failed: " + cause);
    }

    @Override
    public void obsoleteMethods(IJavaDebugTarget target) {
        outcomes.add("obsolete methods");
    }
}
