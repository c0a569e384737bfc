package console;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.debug.core.DebugException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.IDebugEventSetListener;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IDebugElement;
import org.eclipse.debug.core.model.IStackFrame;
import org.eclipse.debug.core.model.IThread;
import org.eclipse.debug.core.model.IVariable;
import org.eclipse.jdt.debug.core.IJavaDebugTarget;
import org.eclipse.jdt.debug.core.IJavaStackFrame;
import org.eclipse.jdt.debug.core.IJavaThread;

/** What the IDE's Debug and Variables views show of one launch: it follows the model's events. */
final class DebugView implements IDebugEventSetListener {
    private final BlockingQueue<DebugEvent> stops = new LinkedBlockingQueue<>();
    private final BlockingQueue<DebugEvent> threadEvents = new LinkedBlockingQueue<>();
    private final ILaunch launch;
    private IThread selected;
    private boolean skipsLibraryFrames;

    DebugView(ILaunchConfiguration configuration) throws CoreException {
        DebugPlugin.getDefault().addDebugEventListener(this);
        launch = configuration.launch(ILaunchManager.DEBUG_MODE, null);
    }

    @Override
    public void handleDebugEvents(DebugEvent[] events) {
        for (DebugEvent event : events) {
            if (event.getSource() instanceof IThread) {
                threadEvents.add(event);
            }
            boolean isStop = event.getKind() == DebugEvent.SUSPEND && !event.isEvaluation()
                    && event.getSource() instanceof IJavaThread;
            boolean isEnd = event.getKind() == DebugEvent.TERMINATE
                    && event.getSource() instanceof IJavaDebugTarget;
            if (isStop || isEnd) {
                stops.add(event);
                // One stop may have two causes, such as a step's end and a breakpoint.
                return;
            }
        }
    }

    /** Waits until a thread stops, selects it and says where it is; or until the program ends. */
    String awaitStop() throws CoreException, InterruptedException {
        IDebugElement source;
        do {
            source = (IDebugElement) stops.take().getSource();
        } while (source.getLaunch() != launch);
        if (source instanceof IThread thread) {
            return select(thread);
        }
        return "terminated";
    }

    /** Waits until some thread has ended and one of this name has then appeared, and selects it. */
    String awaitRevival(String name) throws CoreException, InterruptedException {
        awaitThread(DebugEvent.TERMINATE);
        IThread thread;
        do {
            thread = awaitThread(DebugEvent.CREATE);
        } while (!thread.getName().equals(name));
        return select(thread);
    }

    private IThread awaitThread(int eventKind) throws InterruptedException {
        while (true) {
            DebugEvent event = threadEvents.take();
            IThread thread = (IThread) event.getSource();
            if (event.getKind() == eventKind && thread.getLaunch() == launch) {
                return thread;
            }
        }
    }

    /** Selects the innermost frame that is not the class library's. */
    String selectCaller() throws CoreException {
        skipsLibraryFrames = true;
        return position();
    }

    /** The threads that the view lists by default, which leaves out the system's. */
    String threadNames() throws CoreException {
        List<String> names = new ArrayList<>();
        for (IThread thread : launch.getDebugTarget().getThreads()) {
            if (!((IJavaThread) thread).isSystemThread()) {
                names.add(thread.getName());
            }
        }
        return String.join(" ", names.stream().sorted().toList());
    }

    IThread thread() {
        return selected;
    }

    /** The selected frame. Native ones are passed over, since they have no variables. */
    IJavaStackFrame frame() throws CoreException {
        for (IStackFrame frame : selected.getStackFrames()) {
            if (frame instanceof IJavaStackFrame java && !java.isNative()
                    && !(skipsLibraryFrames && isLibrary(java))) {
                return java;
            }
        }
        throw new DebugException(Status.error(selected.getName() + " shows no frame"));
    }

    IVariable variable(String name) throws CoreException {
        for (IVariable variable : frame().getVariables()) {
            if (variable.getName().equals(name)) {
                return variable;
            }
        }
        throw new DebugException(Status.error("no variable is named " + name));
    }

    void disconnect() throws CoreException {
        DebugPlugin.getDefault().removeDebugEventListener(this);
        launch.getDebugTarget().disconnect();
        DebugPlugin.getDefault().getLaunchManager().removeLaunch(launch);
    }

    private String select(IThread thread) throws CoreException {
        selected = thread;
        skipsLibraryFrames = false;
        return position();
    }

    private static boolean isLibrary(IJavaStackFrame frame) throws CoreException {
        return frame.getDeclaringTypeName().matches("(java|jdk|sun)\\..*");
    }

    private String position() throws CoreException {
        if (!selected.isSuspended()) {
            return selected.getName() + " running";
        }
        IJavaStackFrame frame = frame();
        return selected.getName() + " at " + frame.getDeclaringTypeName() + ":"
                + frame.getLineNumber();
    }
}
