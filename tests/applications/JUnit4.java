// classpath: /usr/share/java/junit4.jar /usr/share/java/hamcrest.jar
import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Ignore;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** JUnit 4 runs passing and failing tests, and reports the same traces. */
public class JUnit4 {
    public static class Plain {
        @Rule public final TemporaryFolder folder = new TemporaryFolder();

        @Test(timeout = 60_000)
        public void writesAFile() throws IOException {
            Path file = Files.writeString(folder.newFile().toPath(), "déjà");
            assertEquals(6, Files.size(file));
        }

        @Test(expected = ArithmeticException.class)
        public void dividesByZero() {
            assertEquals(0, 1 / "".length());
        }

        @Test
        public void failsToMatch() {
            assertThat(List.of(1, 2), hasItem(3));
        }

        @Test
        public void failsOnNull() {
            assertEquals(0, System.getProperty("unset").length());
        }

        @Ignore
        @Test
        public void isIgnored() {}
    }

    @RunWith(Parameterized.class)
    public static class Squares {
        @Parameterized.Parameter(0) public int root;
        @Parameterized.Parameter(1) public int square;

        @Parameterized.Parameters(name = "{0} squared")
        public static Object[][] cases() {
            return new Object[][] {{2, 4}, {3, 9}, {4, 15}};
        }

        @Test
        public void multiplies() {
            assertEquals(square, root * root);
        }
    }

    public static void main(String[] arguments) {
        Result result = JUnitCore.runClasses(Plain.class, Squares.class);
        result.getFailures().forEach(
                failure -> System.out.println(failure + "\n" + failure.getTrace()));
        System.out.printf("%d run, %d failed, %d ignored%n", result.getRunCount(),
                result.getFailureCount(), result.getIgnoreCount());
    }
}
