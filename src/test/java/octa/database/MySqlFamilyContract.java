package octa.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import octa.data.model.TableVerdict;
import octa.data.rule.Rule;
import octa.run.Warning;
import org.junit.jupiter.api.Test;

/** What MySQL and MariaDB have beside {@link DatabaseContract}. */
abstract class MySqlFamilyContract extends DatabaseContract {
    @Override
    String localType() {
        return "datetime(6)";
    }

    @Override
    String instantType() {
        return "timestamp(6) NULL";
    }

    @Override
    void savePassword(Path home) throws IOException {
        Files.writeString(
                home.resolve(".my.cnf"),
                "[client]\npassword = \"" + DatabaseServer.PASSWORD.replace("\\", "\\\\")
                        + "\" # A comment.\n[mysqldump]\npassword=wrong\n");
    }

    @Override
    List<Sample> samples() {
        return List.of(
                new Sample("tinyint unsigned", "255", "127", "255"),
                new Sample("mediumint", "-8388608", "0", "-8388608"),
                new Sample("int unsigned zerofill", "42", "43", "42"),
                new Sample("int unsigned", "4294967295", "2147483647", "4294967295"),
                new Sample(
                        "bigint unsigned",
                        "18446744073709551615",
                        "18446744073709551614",
                        "18446744073709551615::UBIGINT"),
                new Sample("bigint unsigned", "9223372036854775808", "0", "9223372036854775808::UBIGINT"),
                new Sample("tinyint(1)", "2", "1", "2"),
                new Sample("tinyint(1)", "1", "2", "true"),
                new Sample("float(7,2)", "12345.67", "12345.68", "'12345.67'::FLOAT"),
                new Sample("double(10,2)", "0.1", "0.11", "'0.1'::DOUBLE"),
                new Sample(
                        "double",
                        "1.7976931348623157e308",
                        "1.7976931348623155e308",
                        "'1.7976931348623157e308'::DOUBLE"),
                new Sample("bit(64)", "x'8000000000000001'", "1", "'1' || repeat('0', 62) || '1'"),
                new Sample("year", "2155", "0", "2155"),
                new Sample("datetime", "'9999-12-31 23:59:59'", "'0000-00-00'", "TIMESTAMP '9999-12-31 23:59:59'"),
                new Sample("date", "NULL", "'0000-00-00'", "NULL::DATE"),
                new Sample("date", "'2026-03-03'", "'2026-02-31'", "DATE '2026-03-03'"),
                new Sample("time(1)", "'00:00:01.5'", "'-00:00:01.5'", "TIME '00:00:01.5'"),
                new Sample("time", "'22:59:59'", "'838:59:59'", "TIME '22:59:59'"),
                new Sample("varchar(9) CHARACTER SET latin1", "'€é'", "'€e'", "'€é'"),
                new Sample("binary(3)", "x'00ff'", "x'00ff01'", "'\\x00\\xFF\\x00'::BLOB"),
                new Sample("longblob", "x'80'", "x'81'", "'\\x80'::BLOB"),
                new Sample("enum('sad','it''s (1)')", "'it''s (1)'", "'sad'", "'it''s (1)'"),
                new Sample("set('a','b')", "'b,a'", "'a'", "'a,b'"),
                new Sample(
                        "point",
                        "point(1, 2)",
                        "point(1, 3)",
                        "unhex('000000000101000000000000000000F03F0000000000000040')"));
    }

    @Test
    void valuesThatFewFilesCanHoldEqualTheirText() throws IOException {
        String wide = "12345678901234567890123456789012345.123456789012345678901234567891";
        sql(
                "CREATE TABLE odd (id integer, sold date, seen datetime(3), stamp timestamp NULL, wide decimal(65,30))",
                "INSERT INTO odd VALUES (1, '0000-00-00', '0000-00-00', '0000-00-00', " + wide
                        + "), (2, '2026-10-00', '2026-10-14', NULL, 0), (3, '2026-10-14', NULL, NULL, NULL)");
        Path text = file(
                "odd.csv",
                "id,sold,seen,stamp,wide\n1,0000-00-00,0000-00-00 00:00:00,0000-00-00 00:00:00," + wide
                        + "\n2,2026-10-00,2026-10-14 00:00:00,,0\n3,2026-10-14,,,\n");

        assertSame(compare(at("odd"), text).key("id"), 3);
        assertSame(compare(at("odd"), text).with(Rule.WHERE, "sold < 2026-10-01"), 2);
        assertSame(compare(at("odd"), text).with(Rule.WHERE, "sold is not null"), 3);
    }

    @Test
    void aConditionHoldsInEveryCharacterSet() throws IOException {
        sql(
                "CREATE TABLE words (a varchar(9) CHARACTER SET latin1, b varchar(9) CHARACTER SET utf16 COLLATE utf16_bin)",
                "INSERT INTO words VALUES ('nut', 'nut'), ('NUT', 'nut')");

        assertSame(compare(at("words"), file("words.csv", "a,b\nnut,nut\n")).with(Rule.WHERE, "a = nut", "b = nut"), 1);
    }

    @Test
    void anInvisibleColumnCounts() throws IOException {
        sql("CREATE TABLE shy (id integer, hidden integer INVISIBLE)", "INSERT INTO shy (id, hidden) VALUES (1, 2)");

        assertSame(compare(at("shy"), file("shy.csv", "id,hidden\n1,2\n")), 1);
    }

    @Test
    void aTableWithoutSnapshotsGetsAWarning() throws IOException {
        Path export = orders();
        sql("ALTER TABLE orders ENGINE = MyISAM");

        TableVerdict verdict = verdict(compare(at("orders"), export));

        assertThat(verdict.sameData()).isTrue();
        assertThat(verdict.warnings()).extracting(Warning::code).containsExactly("no-snapshot");
    }
}
