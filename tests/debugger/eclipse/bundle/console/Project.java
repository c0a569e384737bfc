package console;

import static org.eclipse.jdt.launching.IJavaLaunchConfigurationConstants.ATTR_CONNECT_MAP;
import static org.eclipse.jdt.launching.IJavaLaunchConfigurationConstants.ATTR_PROJECT_NAME;
import static org.eclipse.jdt.launching.IJavaLaunchConfigurationConstants.ID_REMOTE_JAVA_APPLICATION;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Path;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.IBreakpointManager;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.debug.core.IJavaLineBreakpoint;
import org.eclipse.jdt.debug.core.JDIDebugModel;
import org.eclipse.jdt.internal.debug.core.breakpoints.JavaExceptionBreakpoint;
import org.eclipse.jdt.launching.JavaRuntime;

/** The Java project that holds the programs to debug, and its breakpoints. */
final class Project {
    private static final String NAME = "programs";
    private static final int UNKNOWN = -1;
    private static final int NO_HIT_COUNT = 0;
    private static final int PATIENT_MILLISECONDS = 600_000;

    private final IProject resource = ResourcesPlugin.getWorkspace().getRoot().getProject(NAME);
    private IJavaLineBreakpoint latestBreakpoint;

    /** Takes pairs of folders: classes, and their sources. */
    Project(String[] folders) throws CoreException {
        IProjectDescription description = resource.getWorkspace().newProjectDescription(NAME);
        description.setNatureIds(new String[] {JavaCore.NATURE_ID});
        resource.create(description, null);
        resource.open(null);
        List<IClasspathEntry> entries = new ArrayList<>();
        entries.add(JavaRuntime.getDefaultJREContainerEntry());
        for (int index = 0; index < folders.length; index += 2) {
            Path sources = new Path(folders[index + 1]);
            entries.add(JavaCore.newLibraryEntry(new Path(folders[index]), sources, null));
        }
        java().setRawClasspath(entries.toArray(IClasspathEntry[]::new), null);
        Map<String, String> options = java().getOptions(false);
        JavaCore.setComplianceOptions(JavaCore.VERSION_17, options);
        java().setOptions(options);
        if (Boolean.getBoolean("patient")) {
            InstanceScope.INSTANCE.getNode(JDIDebugModel.getPluginIdentifier())
                    .putInt(JDIDebugModel.PREF_REQUEST_TIMEOUT, PATIENT_MILLISECONDS);
        }
    }

    IJavaProject java() {
        return JavaCore.create(resource);
    }

    ILaunchConfiguration remoteApplication(String host, String port) throws CoreException {
        ILaunchConfigurationWorkingCopy configuration = DebugPlugin.getDefault()
                .getLaunchManager()
                .getLaunchConfigurationType(ID_REMOTE_JAVA_APPLICATION)
                .newInstance(null, "attach");
        configuration.setAttribute(ATTR_PROJECT_NAME, NAME);
        configuration.setAttribute(
                ATTR_CONNECT_MAP, new HashMap<>(Map.of("hostname", host, "port", port)));
        return configuration;
    }

    void addBreakpoint(String type, int line) throws CoreException {
        latestBreakpoint = JDIDebugModel.createLineBreakpoint(
                resource, type, line, UNKNOWN, UNKNOWN, NO_HIT_COUNT, true, null);
    }

    /** Makes the latest breakpoint conditional. */
    void addCondition(String condition) throws CoreException {
        latestBreakpoint.setCondition(condition);
        latestBreakpoint.setConditionEnabled(true);
    }

    /** Watches a field's writes. */
    void addWatchpoint(String type, String field) throws CoreException {
        var watchpoint = JDIDebugModel.createWatchpoint(
                resource, type, field, UNKNOWN, UNKNOWN, UNKNOWN, NO_HIT_COUNT, false, null);
        watchpoint.setAccess(false);
        watchpoint.setModification(true);
        breakpoints().addBreakpoint(watchpoint);
    }

    /** Does what the IDE's preference "Suspend execution on uncaught exceptions" does. */
    void suspendOnUncaughtExceptions() throws CoreException {
        var breakpoint = (JavaExceptionBreakpoint) JDIDebugModel.createExceptionBreakpoint(
                resource, Throwable.class.getName(), false, true, false, false, null);
        breakpoint.setSuspendOnSubclasses(true);
        breakpoints().addBreakpoint(breakpoint);
    }

    /** Their markers stay, since a launch that is ending may still read them. */
    void removeBreakpoints() throws CoreException {
        breakpoints().removeBreakpoints(breakpoints().getBreakpoints(), false);
    }

    private static IBreakpointManager breakpoints() {
        return DebugPlugin.getDefault().getBreakpointManager();
    }
}
