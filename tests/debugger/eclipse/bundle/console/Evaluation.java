package console;

import com.sun.jdi.InvocationException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.jdt.debug.core.IJavaDebugTarget;
import org.eclipse.jdt.debug.core.IJavaStackFrame;
import org.eclipse.jdt.debug.eval.EvaluationManager;
import org.eclipse.jdt.debug.eval.IAstEvaluationEngine;
import org.eclipse.jdt.debug.eval.IEvaluationResult;

/** Evaluates in a frame, as the IDE's Debug Shell and its Expressions view do. */
record Evaluation(Project project, IJavaStackFrame frame) {
    String valueOf(String snippet) throws CoreException {
        IEvaluationResult result = evaluate(snippet);
        if (result.getException() != null) {
            if (result.getException().getCause() instanceof InvocationException thrown) {
                return "threw " + thrown.exception().referenceType().name();
            }
            throw result.getException();
        }
        if (result.hasErrors()) {
            return "error: " + String.join("; ", result.getErrorMessages());
        }
        return result.getValue().getValueString();
    }

    private IEvaluationResult evaluate(String snippet) throws CoreException {
        IAstEvaluationEngine engine = EvaluationManager.newAstEvaluationEngine(
                project.java(), (IJavaDebugTarget) frame.getDebugTarget());
        try {
            CompletableFuture<IEvaluationResult> result = new CompletableFuture<>();
            engine.evaluate(snippet, frame, result::complete, DebugEvent.EVALUATION, false);
            return result.join();
        } finally {
            engine.dispose();
        }
    }
}
