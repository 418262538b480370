import { IconPhotoPlus } from "@tabler/icons-react";
import type { Editor } from "@tiptap/react";
import { type ReactNode, useState } from "react";
import { ARTICLE_STATES } from "~/features/site/labels";
import type { Article } from "~/features/site/views";
import { publicImageUrl } from "~/platform/public-images";
import { SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Text } from "~/ui/kit/text";
import { RichTextField } from "~/ui/rich-text/rich-text-field";
import { Columns, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { articlePath } from "./article-cards";
import { ImageField } from "./image-field";

function ImageTool({ editor }: { editor: Editor }): ReactNode {
  const [image, setImage] = useState<{ id: string; alt: string }>();
  const close = (): void => setImage(undefined);
  function insert(): void {
    if (!image?.id) return;
    // The paragraph takes the cursor. Left selected, the image would be replaced by the next key.
    const content = [
      { type: "image", attrs: { src: publicImageUrl(image.id), alt: image.alt } },
      { type: "paragraph" },
    ];
    editor.chain().focus().insertContent(content).run();
    close();
  }
  return (
    <>
      <Button
        variant="subtle"
        size="compact-sm"
        leftSection={<IconPhotoPlus size={17} aria-hidden />}
        onClick={() => setImage({ id: "", alt: "" })}
      >
        Image
      </Button>
      <Modal opened={Boolean(image)} onClose={close} title="Add an image">
        <Stack>
          <ImageField
            name="figure"
            label="Image"
            use="figure"
            onChange={(id) => setImage((now) => now && { ...now, id })}
          />
          <TextInput
            label="What it shows"
            description="For people who cannot see it."
            value={image?.alt ?? ""}
            onKeyUp={({ key }) => key === "Enter" && insert()}
            onChange={({ target }) => setImage((now) => now && { ...now, alt: target.value })}
          />
          <Button disabled={!image?.id} onClick={insert}>
            Insert
          </Button>
        </Stack>
      </Modal>
    </>
  );
}

/** Enter presses the first button, which therefore never changes who can read the article. */
function Publishing({ article }: { article: Article | null }): ReactNode {
  const state = article?.state ?? "draft";
  const published = state === "published";
  return (
    <Panel title="Publishing" aside={<Tag tone={published ? "good" : "warm"}>{ARTICLE_STATES[state]}</Tag>}>
      <Group gap="xs">
        <SubmitButton name="state" value={state} variant={published ? "filled" : "default"}>
          {published ? "Save changes" : "Save draft"}
        </SubmitButton>
        <SubmitButton name="state" value={published ? "draft" : "published"} variant={published ? "default" : "filled"}>
          {published ? "Unpublish" : "Publish"}
        </SubmitButton>
      </Group>
      <SaveState />
      {article && (
        <Text size="sm">
          {article.readMinutes} min read ·{" "}
          <a href={articlePath(article)} target="_blank" rel="noopener">
            {published ? "View on the site" : "Preview"}
          </a>
        </Text>
      )}
    </Panel>
  );
}

export function ArticleForm({ article }: { article: Article | null }): ReactNode {
  return (
    <LongForm values={{ revision: String(article?.revision ?? 0) }}>
      {(edited) => (
        <Columns
          side={
            <>
              <Publishing article={article} />
              <Panel title="Details">
                <TextareaField
                  name="summary"
                  label="Summary (optional)"
                  description="Shown in lists, in place of the opening."
                  rows={3}
                  defaultValue={article?.summary ?? ""}
                />
                <TextField
                  name="tags"
                  label="Tags (optional)"
                  description="With commas between them."
                  defaultValue={article?.tags.join(", ") ?? ""}
                />
                <TextField
                  name="date"
                  type="date"
                  label="Date (optional)"
                  description="Today or earlier. Otherwise the day you publish."
                  defaultValue={article?.date ?? ""}
                />
                <ImageField
                  name="coverImageId"
                  label="Cover (optional)"
                  use="cover"
                  initial={article?.coverImageId}
                  onChange={edited}
                />
              </Panel>
            </>
          }
        >
          <Panel>
            <TextField name="title" label="Title" defaultValue={article?.title ?? ""} />
            <RichTextField
              name="body"
              label="Text"
              initial={article?.body ?? { type: "doc", content: [] }}
              onEdit={edited}
              tools={(editor) => <ImageTool editor={editor} />}
            />
          </Panel>
        </Columns>
      )}
    </LongForm>
  );
}
