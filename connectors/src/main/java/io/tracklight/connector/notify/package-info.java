/** Notifications for people, by e-mail or webhook. */
package io.tracklight.connector.notify;
