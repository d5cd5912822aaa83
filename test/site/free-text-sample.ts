// Free text in the places where WordPress and its plugins keep it. Each private text says "sister" or "surgery".
import { writeFiles } from '../support/repo';

const SAID = 'My sister lives next door to you';
export const OWNERS = 'Tell us how we can help you';

export async function addFreeText(site) {
  await site.php(`
    foreach ( array( '${SAID}', "She's my sister, you know", 'My surgery', 'Моя сестра живёт рядом с вами', '私の姉は隣に住んでいます' ) as $text )
      wp_insert_comment( array( 'comment_post_ID' => 1, 'comment_content' => $text ) );
    wp_insert_comment( array( 'comment_type' => 'order_note', 'comment_content' => 'Late, after surgery', 'comment_meta' => array( 'as_submitted' => array( 'content' => '${SAID}' ) ) ) );
    wp_insert_post( array( 'post_type' => 'flamingo_inbound', 'post_status' => 'publish', 'post_title' => 'My surgery', 'post_content' => '${SAID}', 'meta_input' => array( '_field_message' => '${SAID}' ) ) );
    wp_insert_post( array( 'post_type' => 'shop_order', 'post_excerpt' => 'Leave it with my sister' ) );
    wp_insert_post( array( 'post_type' => 'petition', 'post_content' => '${SAID}', 'meta_input' => array( 'from' => 'ann@form.test' ) ) );
    wp_insert_post( array( 'post_type' => 'wpcf7_contact_form', 'post_content' => '${OWNERS}', 'meta_input' => array( 'to' => 'desk@shop.test' ) ) );
    update_user_meta( 1, 'description', 'A proud sister' );
    update_option( 'mailer_log', array( array( 'body' => 'About your surgery' ) ) );`);
  await site.sql(`
    CREATE TABLE wp_form_entries (form_name TEXT, fields TEXT);
    INSERT INTO wp_form_entries VALUES ('Ask us what you like', '{"1":"ann@form.test","2":{"value":"${SAID}"}}'),
      ('', 'a:1:{i:0;s:${SAID.length}:"${SAID}";}'), ('', '${SAID}'), ('', 'Once a week');
    CREATE TABLE wp_wpml_mails (subject TEXT, message TEXT);
    INSERT INTO wp_wpml_mails VALUES ('Your surgery', '<p>Dear Ann,</p><p>Your surgery is <b>on Monday</b> at nine.</p>');
    CREATE TABLE wp_mail_queue (job LONGBLOB);
    INSERT INTO wp_mail_queue VALUES ('O:4:"Mail":1:{s:4:"body";s:${SAID.length}:"${SAID}";}');
    CREATE TABLE wp_bp_messages (sender_id INT, said TEXT); INSERT INTO wp_bp_messages VALUES (1, '${SAID}');
    CREATE TABLE wp_contact_form (email TEXT, message TEXT); INSERT INTO wp_contact_form VALUES ('', 'My surgery');
    CREATE TABLE wp_gf_entry (ip TEXT); CREATE TABLE wp_gf_entry_meta (meta_key TEXT, meta_value TEXT);
    INSERT INTO wp_gf_entry_meta VALUES ('3', '${SAID}');
    CREATE TABLE wp_glossary_entries (text TEXT); INSERT INTO wp_glossary_entries VALUES ('A shelf is a board for books');`);
  writeFiles(`${site.path}/wp-content`, { 'debug.log': SAID, 'uploads/wc-logs/a.log': SAID });
}
