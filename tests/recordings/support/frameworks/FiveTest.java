import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;

/** Tests of JUnit Jupiter with each kind of outcome. */
@TestMethodOrder(MethodOrderer.MethodName.class)
public class FiveTest {
    String missing;

    @Test
    void all() {
        assertAll("sums", () -> assertEquals(1, 2), () -> assertTrue(false, "no"));
    }

    @Test
    void assumes() {
        assumeTrue(false);
    }

    @Disabled
    @Test
    void disabled() {}

    @TestFactory
    List<DynamicTest> dynamic() {
        return List.of(
                DynamicTest.dynamicTest("good", () -> {}),
                DynamicTest.dynamicTest("bad", this::measure));
    }

    @RepeatedTest(3)
    void repeats(RepetitionInfo repetition) {
        assertTrue(repetition.getCurrentRepetition() != 2, "red\u001b[31m\nsecond line");
    }

    /** Its set-up fails, so none of its tests starts. */
    static class Unprepared {
        @BeforeAll
        static void prepare() {
            throw new IllegalStateException("no database", new java.io.IOException("refused"));
        }

        @Test
        void never() {}
    }

    void measure() {
        missing.length();
    }
}
