/** The suites that every receiver and every sender must pass, each against a real server. */
package io.tracklight.testkit.contract;
