/** Text messages through the webchinese gateway. */
package io.tracklight.connector.sms;
