package io.tracklight.connector.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;

/** Reads a row of SQLite in one go. {@code getObject} locks and asks for the type twice a value, which costs a third more. */
final class SqliteCells {
    private SqliteCells() {}

    /** Fills the array from the first column on, each with a Long, Double, String, byte array or null. */
    static void read(ResultSet row, @Nullable Object[] into) throws SQLException {
        ((CoreStatement) row.getStatement()).pointer.<SQLException>safeRunConsume((sqlite, statement) -> {
            for (int i = 0; i < into.length; i++) {
                into[i] = switch (sqlite.column_type(statement, i)) {
                    case Codes.SQLITE_INTEGER -> sqlite.column_long(statement, i);
                    case Codes.SQLITE_FLOAT -> sqlite.column_double(statement, i);
                    case Codes.SQLITE_TEXT -> sqlite.column_text(statement, i);
                    case Codes.SQLITE_BLOB -> sqlite.column_blob(statement, i);
                    default -> null;
                };
            }
        });
    }
}
