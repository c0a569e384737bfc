import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import org.junit.FixMethodOrder;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** Tests of JUnit 4 with each kind of outcome. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class FourTest {
    @Test
    public void arrays() {
        assertArrayEquals(new int[] {1, 2}, new int[] {1, 3});
    }

    @Test
    public void assumes() {
        assumeTrue(false);
    }

    @Test(expected = ArithmeticException.class)
    public void expects() {
        throw new ArithmeticException();
    }

    @Ignore
    @Test
    public void ignored() {}

    @Test
    public void passes() {}

    @Test
    public void strings() {
        assertEquals("price", "3 €", "4 €");
    }
}
