package targets;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a class of tests through JUnit's launcher, as an IDE's test runner does. */
public final class JUnitStarter implements TestExecutionListener {
    private JUnitStarter() {}

    public static void main(String[] arguments) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        request.selectors(DiscoverySelectors.selectClass(arguments[0]));
        LauncherFactory.create().execute(request.build(), new JUnitStarter());
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String cause = result.getThrowable().map(thrown -> ": " + thrown).orElse("");
        System.out.println(test.getDisplayName() + " " + result.getStatus() + cause);
    }
}
