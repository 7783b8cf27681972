# A task for lmms-eval, written by sceneprobe export. Run it with
#   --include_path THIS_FOLDER --tasks sceneprobe --log_samples --output_path logs
# and give the samples file in logs to sceneprobe score.
task: sceneprobe
dataset_path: json
dataset_kwargs:
  data_files:
    test: questions.jsonl
test_split: test
output_type: generate_until
doc_to_visual: !function utils.doc_to_visual
doc_to_text: !function utils.doc_to_text
doc_to_target: target
process_results: !function utils.process_results
generation_kwargs:
  max_new_tokens: 256
  temperature: 0
  do_sample: false
metric_list:
  - metric: replies
    aggregation: !function utils.count
    higher_is_better: true
