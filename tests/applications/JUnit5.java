// classpath: /usr/share/java/junit-jupiter-api.jar /usr/share/java/junit-jupiter-engine.jar
// classpath: /usr/share/java/junit-jupiter-params.jar /usr/share/java/junit-platform-commons.jar
// classpath: /usr/share/java/junit-platform-console.jar /usr/share/java/junit-platform-engine.jar
// classpath: /usr/share/java/junit-platform-launcher.jar
// classpath: /usr/share/java/junit-platform-reporting.jar
// classpath: /usr/share/java/apiguardian-api.jar /usr/share/java/opentest4j.jar
// classpath: /usr/share/java/picocli.jar /usr/share/java/univocity-parsers.jar
// run: -- 50
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.console.ConsoleLauncher;

/** JUnit 5's console launcher. The argument says how many dynamic tests to make. */
public class JUnit5 {
    private static int dynamicTests;

    @Test
    void throwsAsExpected() {
        assertThrows(UnsupportedOperationException.class, () -> List.of().add(1));
    }

    @Test
    void runsOnAnotherThread() {
        assertEquals(3, assertTimeoutPreemptively(Duration.ofMinutes(1), () -> 1 + 2));
    }

    @ParameterizedTest
    @CsvSource({"straße, STRASSE", "été, ÉTÉ", "wrong, RIGHT"})
    void capitalizes(String word, String capitals) {
        assertEquals(capitals, word.toUpperCase());
    }

    @TestFactory
    Stream<DynamicTest> takesRoots() {
        return IntStream.range(0, dynamicTests)
                .mapToObj(BigInteger::valueOf)
                .map(number -> DynamicTest.dynamicTest("of " + number,
                        () -> assertEquals(number, number.pow(2).sqrt())));
    }

    @Nested
    class Failing {
        @Test
        void twice() {
            assertAll(() -> assertEquals(1, 2), () -> List.of().get(0));
        }

        @Test
        @Disabled("for the report")
        void never() {}
    }

    public static void main(String[] arguments) {
        dynamicTests = Integer.parseInt(arguments[0]);
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        int status = ConsoleLauncher
                             .execute(new PrintStream(report), System.err, "--disable-banner",
                                     "--disable-ansi-colors", "--select-class=JUnit5")
                             .getExitCode();
        System.out.print(report.toString().replaceAll("\\d+ ms", "some ms"));
        System.out.println("status " + status);
    }
}
