package io.tracklight.connector.sql;

import io.tracklight.data.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a receiver asks of a table, by the model's names.
 *
 * @param keys empty for the primary key
 * @param members the columns that fields read, and whether any of those is a geometry; empty for all columns
 * @param maxCommitWait null for no limit
 */
record Query(
        Database database,
        String table,
        String rising,
        List<String> keys,
        Map<String, Boolean> members,
        Schema schema,
        @Nullable Duration maxCommitWait) {}
